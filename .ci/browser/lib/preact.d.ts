// The types of what the server sends as lib/preact.js.
export { render } from "preact";
export { useEffect, useMemo, useRef, useState } from "preact/hooks";
export { html } from "htm/preact";
