// The part of the Language Server Protocol that the editor uses.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface WorkspaceEdit {
  changes?: Record<string, TextEdit[]>;
}

export type Markup = string | { kind: string; value: string };

export interface Diagnostic {
  range: Range;
  severity?: number;
  message: string;
}

export interface CodeAction {
  title: string;
  diagnostics?: Diagnostic[];
  edit?: WorkspaceEdit;
}

export interface CompletionItem {
  label: string;
  kind?: number;
  detail?: string;
  documentation?: Markup;
  sortText?: string;
  filterText?: string;
  insertText?: string;
  insertTextFormat?: number;
  textEdit?: TextEdit;
  additionalTextEdits?: TextEdit[];
}

export interface Signature {
  label: string;
  documentation?: Markup;
  parameters?: { label: string | [number, number] }[];
  activeParameter?: number;
}

export interface Color {
  red: number;
  green: number;
  blue: number;
  alpha: number;
}

export interface Capabilities {
  completionProvider?: { triggerCharacters?: string[] };
  semanticTokensProvider?: { legend: { tokenTypes: string[] } };
}

interface At {
  position: Position;
}

/** Each `textDocument/` request's parameters, less the document, and its answer. */
export interface Requests {
  codeAction: [{ range: Range; context: { diagnostics: Diagnostic[]; only: string[] } }, CodeAction[]];
  colorPresentation: [{ range: Range; color: Color }, { label: string; textEdit?: TextEdit }[]];
  completion: [At & { context: { triggerKind: number } }, CompletionItem[] | { items: CompletionItem[] }];
  definition: [At, { uri: string; range: Range } | { uri: string; range: Range }[]];
  documentColor: [object, { range: Range; color: Color }[]];
  formatting: [{ options: { tabSize: number; insertSpaces: boolean } }, TextEdit[]];
  hover: [At, { contents: Markup; range?: Range }];
  'semanticTokens/full': [object, { data: number[] }];
  signatureHelp: [At, { signatures: Signature[]; activeSignature?: number; activeParameter?: number }];
}

export const clientCapabilities = {
  general: { positionEncodings: ['utf-16'] },
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
    completion: { completionItem: { snippetSupport: true, documentationFormat: ['markdown'] } },
    hover: { contentFormat: ['markdown'] },
    publishDiagnostics: { versionSupport: true },
    signatureHelp: {
      signatureInformation: { documentationFormat: ['markdown'], parameterInformation: { labelOffsetSupport: true } },
    },
  },
};

// A stranger's doc comment may be of any length.
const mostHelp = 3000;

export const markupText = (markup: Markup): string => (typeof markup === 'string' ? markup : markup.value).slice(0, mostHelp);
