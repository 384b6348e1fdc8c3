/** The base URLs of the models that this process serves itself, such as the toy's. No proxy could reach them. */
export const ownEndpoints = new Set<string>();
