// The types of what the server sends as lib/uplot.js.
import uPlot from "uplot";
export default uPlot;
