// Markdown as nodes. A stranger's doc comment comes through here, so markup in it stays text, images are left out,
// and a link is one only if the caller says where it leads.
import { Lexer } from 'marked';
import type { MarkedToken, Token, Tokens } from 'marked';

import { highlighted } from '../editor/syntax.ts';
import { el, present } from './dom.ts';
import type { Child } from './dom.ts';

export type LinkMaker = (href: string, label: Child[]) => Node | undefined;

export function markdown(text: string, link: LinkMaker = () => undefined): (Node | string)[] {
  const all = (tokens: Token[]): Child[] => tokens.flatMap((token) => one(token as MarkedToken));
  const row = (tag: 'th' | 'td', cells: Tokens.TableCell[]): Node => el('tr', {}, ...cells.map((cell) => el(tag, {}, ...all(cell.tokens))));

  function one(token: MarkedToken): Child | Child[] {
    switch (token.type) {
      case 'space':
      case 'image':
      case 'def':
        return null;
      case 'heading':
        return el(token.depth <= 2 ? 'h3' : 'h4', {}, ...all(token.tokens));
      case 'paragraph':
        return el('p', {}, ...all(token.tokens));
      case 'strong':
      case 'em':
      case 'blockquote':
        return el(token.type, {}, ...all(token.tokens));
      case 'hr':
      case 'br':
        return el(token.type);
      case 'codespan':
        return el('code', {}, token.text);
      case 'code':
        return el('pre', {}, ...(token.lang === 'mote' ? highlighted(token.text) : [token.text]));
      case 'list':
        return el(token.ordered ? 'ol' : 'ul', {}, ...token.items.map((item) => el('li', {}, ...all(item.tokens))));
      case 'table':
        return el('div', { class: 'table' }, el('table', {}, row('th', token.header), ...token.rows.map((cells) => row('td', cells))));
      case 'link':
        return link(token.href, all(token.tokens)) ?? all(token.tokens);
      case 'text':
        return token.tokens ? all(token.tokens) : token.text;
      case 'escape':
        return token.text;
      default:
        return token.raw;
    }
  }
  try {
    return present(all(Lexer.lex(text)));
  } catch {
    // Quotes or lists that are nested a thousand deep overflow the stack.
    return [text];
  }
}
