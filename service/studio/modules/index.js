// What the studio's plain scripts use of its modules. The server sends this, bundled, as `modules.js`.

import { lineTracer } from "./line-tracer.js";
import { playView } from "./play.js";

Object.assign(globalThis, { lineTracer, playView });
