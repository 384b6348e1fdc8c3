import { format } from "@episodekit/utils";
import { wording, diagnosisWording as words } from "@episodekit/wording";
import type { Findings as FindingsAnswer, LinkedFinding } from "../../src/api.ts";
import { type Address, episodesLink, FILTERS, NO_FILTERS } from "../address.ts";
import { Answer } from "../parts/answer.tsx";
import { Card } from "../parts/blocks.tsx";
import type { Asked } from "../use-api.ts";

/** They are of the whole run: among episodes that were picked by their outcome, a trend would mean nothing. */
export function Findings({ address, asked }: { address: Address; asked: Asked<FindingsAnswer> }) {
  const filtered = FILTERS.some((name) => address[name]);
  return (
    <Answer of={asked}>
      {({ findings, checks }) => {
        const made = checks.filter(({ status }) => status !== "skipped").length;
        const incidents = words.byIncident(findings);
        const result =
          incidents.length > 0
            ? `${format.plural(incidents.length, "incident")}. A finding is a sign, not proof`
            : made > 0
              ? "No sign of trouble"
              : "The data allowed no check";
        const scope = filtered ? "In the whole run: " : "";
        return (
          <Card title="Findings" aside={scope + result}>
            {findings.length > 0 && (
              <ul class="findings">
                {incidents.map(([cause, ...symptoms]) => (
                  <Incident key={cause.key} cause={cause} symptoms={symptoms} />
                ))}
              </ul>
            )}
            <details class="checks">
              <summary class="muted">
                The data allowed {made} of {format.plural(checks.length, "check")}
              </summary>
              <dl class="fields">
                {checks.map(({ code, status, detail }) => (
                  <div key={code}>
                    <dt>{words.title(code)}</dt>
                    <dd class="muted">
                      {status}: {detail}
                    </dd>
                  </div>
                ))}
              </dl>
            </details>
          </Card>
        );
      }}
    </Answer>
  );
}

/** More symptoms than this are folded, or they would push the curves off the screen. */
const FEW_SYMPTOMS = 3;

const scopeOf = ({ key }: LinkedFinding) => ({ ...NO_FILTERS, finding: key });

/** The link to just the episodes that show a finding. One that is read off the trainer's log leads to those of its steps. */
function Evidence({ finding }: { finding: LinkedFinding }) {
  const { episode_count: count, steps, env, kind } = finding;
  if (count > 0) return <a href={episodesLink(scopeOf(finding))}>{format.plural(count, "episode")}</a>;
  if (!steps) return null;
  const scope = { ...NO_FILTERS, env: env ?? undefined, kind, steps: `${steps.from}..${steps.to}` };
  return <a href={episodesLink(scope)}>episodes of these steps</a>;
}

function Incident({ cause, symptoms }: { cause: LinkedFinding; symptoms: readonly LinkedFinding[] }) {
  const { code, incident, message, advice, figures, episodes } = cause;
  return (
    <li>
      <div>
        <p>
          <span class="badge">{incident}</span> <b>{words.title(code)}</b>{" "}
          <span class="muted">{words.since(cause)}</span>
        </p>
        <p>{message}</p>
        {advice && <p class="advice">{advice}</p>}
        <p class="bar">
          <Evidence finding={cause} />
          {episodes.length > 0 && <span class="muted">such as</span>}
          {episodes.map((id) => (
            <a key={id} class="mono" href={episodesLink({ ...scopeOf(cause), episode: id })}>
              {wording.shortId(id)}
            </a>
          ))}
        </p>
      </div>
      <dl>
        {figures.map((figure) => {
          const [value, denominator] = words.figure(figure);
          return (
            <div key={figure.label}>
              <dt class="muted">{figure.label}</dt>
              <dd>
                <b>{value}</b>
              </dd>
              <dd class="muted">{denominator}</dd>
            </div>
          );
        })}
      </dl>
      {symptoms.length > 0 && (
        <details open={symptoms.length <= FEW_SYMPTOMS}>
          <summary class="muted">
            {format.plural(symptoms.length, "symptom")}:{" "}
            {[...new Set(symptoms.map((symptom) => words.title(symptom.code).toLowerCase()))].join("; ")}
          </summary>
          <ul class="symptoms">
            {symptoms.map((symptom) => (
              <li key={symptom.key}>
                <b>{words.title(symptom.code)}</b>
                <span class="muted">{words.since(symptom)}</span>
                <span>{symptom.message}</span>
                <span>
                  <Evidence finding={symptom} />
                </span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}
