// The page bundles other projects' code, so their licences travel with it.
export default { build: { license: { fileName: "licenses.txt" } } };
