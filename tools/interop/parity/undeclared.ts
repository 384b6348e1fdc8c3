// Compares two JSON Schemas of the episode, field by field.

/** An agent's settings are unions whose options have fields of their own, so their paths name the option. */
const IN_SETTINGS = /\.(agent\.(config|runtime)|data\.scoring)\b/;

const valuesOf = (schema) => ("const" in schema ? [schema.const] : (schema.enum ?? schema.examples ?? []));

/** Adds to `found` the JSON types and the listed values that each path allows. An empty set allows any. */
function collect(root, schema, path, found) {
  const field = found.get(path) ?? { types: new Set(), values: new Set(), hasFields: false };
  found.set(path, field);
  const visit = (inner, at = path) => collect(root, inner, at, found);

  for (const type of [schema.type ?? []].flat()) if (type !== "null") field.types.add(type);
  for (const value of valuesOf(schema)) field.values.add(value);
  if (schema.$ref) visit(root.$defs[schema.$ref.split("/").at(-1)]);
  for (const option of schema.anyOf ?? schema.oneOf ?? []) visit(option);
  if (schema.items) visit(schema.items, `${path}[]`);
  if (Object.keys(schema.additionalProperties ?? {}).length > 0) visit(schema.additionalProperties, `${path}.*`);
  if (!schema.properties) return found;

  field.hasFields = true;
  const tags = IN_SETTINGS.test(path) ? valuesOf(schema.properties.type ?? schema.properties.name ?? {}) : [];
  for (const tag of tags) visit({}, `${path}.(${tag})`);
  for (const holder of tags.length > 0 ? tags.map((tag) => `${path}.(${tag})`) : [path]) {
    // An option that lists only its tag takes any settings.
    if (tags.length > 0 && Object.keys(schema.properties).length === 1) continue;
    found.get(holder).hasFields = true;
    for (const [key, inner] of Object.entries(schema.properties)) visit(inner, holder ? `${holder}.${key}` : key);
  }
  return found;
}

const fieldsOf = (...schemas) => schemas.reduce((found, schema) => collect(schema, schema, "", found), new Map());

/** Each field, type and value of `theirs` that none of `ours` has. A field that we leave open covers all below it. */
export function undeclared(theirs, ...ours) {
  const declared = fieldsOf(...ours);
  return [...fieldsOf(theirs)].flatMap(([path, { types, values }]) => {
    const field = declared.get(path);
    if (!field) return declared.get(path.replace(/(^[^.[]*|\.[^.[(]*|\.\([^)]*\)|\[\])$/, ""))?.hasFields ? [path] : [];
    const missing = (some, known) => (known.size === 0 ? [] : [...some].filter((item) => !known.has(item)));
    // zod writes an integer without limits as a number.
    const known = field.types.has("number") ? new Set([...field.types, "integer"]) : field.types;
    return [
      ...missing(types, known).map((type) => `${path}: ${type}`),
      ...missing(values, field.values).map((value) => `${path} = ${value}`),
    ];
  });
}
