export { createReport, type HtmlReport, type ReportOptions } from "./report/report.ts";
export { startViewer, type Viewer, type ViewerOptions } from "./viewer.ts";
