// What the build, the theme and MathJax define.

interface FigureDescription {
  id: number;
  text: string;
  html: string;
}

interface Window {
  MathJax?: any;
}

declare const DOCUMENTATION_OPTIONS: Record<string, any>;

/** The runtime's files, relative to the bundle; see booktools/site/runtime.py. */
declare const RUNTIME: {
  editor: string;
  worker: string;
  pyodide: string;
  standardLibrary: string;
  packages: string[];
  bytes: number;
  megabytes: number;
};

/** Written by booktools/site/search.py. */
declare const SEARCH_INDEX: { places: import("./search/finder.js").Place[]; stopwords: string[] };

/** Written by booktools/translation/words.py. A German page has none. */
declare var EDITION: { language: string; words: Record<string, string> } | undefined;
