import { render } from "preact";
import { App } from "./app.tsx";

// A cookie now holds the token, so an address that is copied from here does not give it away.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);

render(<App />, document.body);
