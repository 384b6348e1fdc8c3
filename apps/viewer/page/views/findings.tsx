import type { Finding } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";
import { wording, diagnosisWording as words } from "@episodekit/wording";
import { type Address, episodesLink, FILTERS, NO_FILTERS } from "../address.ts";
import { Answer } from "../parts/answer.tsx";
import { Card } from "../parts/blocks.tsx";
import { useApi } from "../use-api.ts";

/** They are of the whole run: among episodes that were picked by their outcome, a trend would mean nothing. */
export function Findings({ address }: { address: Address }) {
  const filtered = FILTERS.some((name) => address[name]);
  return (
    <Answer of={useApi("findings", { run: address.run })}>
      {({ findings, checks }) => {
        const made = checks.filter(({ status }) => status !== "skipped").length;
        const result =
          findings.length > 0
            ? `${format.plural(findings.length, "sign")} of trouble, not proof`
            : "No sign of trouble";
        const scope = filtered ? ", in the whole run" : "";
        return (
          <Card title="Findings" aside={result + scope}>
            {findings.length > 0 && (
              <ul class="findings">
                {findings.map((finding, at) => (
                  <Item key={at} finding={finding} />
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

function Item({ finding }: { finding: Finding }) {
  const { code, env, kind, steps, message, figures, episodes } = finding;
  const scope = { ...NO_FILTERS, env: env ?? undefined, kind, steps: steps ? `${steps.from}..${steps.to}` : undefined };
  return (
    <li>
      <div>
        <p>
          <b>{words.title(code)}</b> <a href={episodesLink(scope)}>{words.where(finding)}</a>
        </p>
        <p>{message}</p>
        {finding.advice && <p>{finding.advice}</p>}
        <p class="bar">
          {episodes.length > 0 && <span class="muted">Open</span>}
          {episodes.map((id) => (
            <a key={id} class="mono" href={episodesLink({ ...scope, episode: id })}>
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
    </li>
  );
}
