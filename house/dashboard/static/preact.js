// The one place that knows where Preact is served.

export * from "/web/vendor/preact.js";
