/**
 * @file Prolog as people write it, with the Aleph, Progol and Popper dialects.
 * @license MIT
 *
 * Operators are declared at run time, so only clauses, control constructs and
 * brackets have structure here; any other run of terms and operators is one flat
 * `operation`. The grammar describes text that is being typed and does not judge
 * it: a right operand may be absent, and `unfinished` stands in for a closing
 * bracket, closing quote or end token that has not been written yet.
 */

// Rust's syntax, because JavaScript's has no class subtraction that the CLI reads.
const regex = (source) => new RustRegex(source);

const NAME_REST = String.raw`\p{XID_Continue}*`;
const WIDE_SYMBOL = String.raw`[\p{S}\p{P}\p{No}--\x00-\x7F]`;
const SYMBOL = String.raw`[-+*/\\^<>=~:.?@#$&${WIDE_SYMBOL}]`;
const DIGITS = /[0-9]+((_\s*| )[0-9]+)*/;
const EXPONENT = /[eE][+-]?[0-9]+/;
const ESCAPE = /\\(x[0-9a-fA-F]+\\?|[0-7]+\\?|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\r\n|[^0-7])/;

const INTEGER = choice(
  DIGITS,
  /0x[0-9a-fA-F]+(_[0-9a-fA-F]+)*/,
  /0o[0-7]+(_[0-7]+)*/,
  /0b[01]+(_[01]+)*/,
  /([2-9]|[12][0-9]|3[0-6])'[0-9a-zA-Z]+(_[0-9a-zA-Z]+)*/,
);
const RATIONAL = seq(DIGITS, "r", DIGITS);
const FLOAT = seq(DIGITS, choice(EXPONENT, seq(/\.[0-9]+/, optional(choice(EXPONENT, "Inf", "NaN")))));
const NUMBER = choice(INTEGER, RATIONAL, FLOAT);
const CHARACTER_CODE = seq("0'", choice(ESCAPE, "''", /[^\\]/));

module.exports = grammar({
  name: "hornsmith",

  // In the order of `enum Token` in src/scanner.c.
  externals: ($) => [
    $.end,
    $._progol_end,
    $._touching_end,
    $.unfinished,
    $.line_comment,
    $.block_comment,
    $._single_quoted_text,
    $._double_quoted_text,
    $._back_quoted_text,
    $._recovering,
  ],

  extras: ($) => [/[\s\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]/, $.line_comment, $.block_comment],

  rules: {
    source_file: ($) => seq(optional($.shebang), repeat($._clause)),

    // SWI-Prolog skips a first line that starts with `#`, with or without `!`.
    shebang: (_) => token.immediate(prec(1, /#[^\r\n]*/)),

    // Clauses

    _clause: ($) => choice($.fact, $.rule, $.dcg_rule, $.directive, $.query),

    // Progol reads `a(x).a(y).` as two facts. In a rule, such a dot is more likely a call on a dict.
    fact: ($) =>
      choice(seq(field("head", $._term), $._stop), seq(field("head", $.compound), alias($._touching_end, $.end))),
    rule: ($) => seq(headAndBody($._term, choice(":-", "=>")), $._stop),
    dcg_rule: ($) => seq(headAndBody($._term, "-->"), $._stop),
    directive: ($) => seq(":-", optional(field("body", $._term)), choice($._stop, alias($._progol_end, $.end))),
    query: ($) => seq("?-", optional(field("body", $._term)), $._stop),

    _stop: ($) => choice($.end, $.unfinished),

    // Control constructs, loosest first

    _term: ($) => choice($.disjunction, $._branch),
    _branch: ($) => choice($.if_then, $._goals),
    _goals: ($) => choice($.conjunction, $._goal),
    _goal: ($) => choice($.negation, $.operation, $._leading_operand, $.operator),

    nested_rule: ($) => headAndBody($._term, choice(":-", "=>", "-->")),
    disjunction: ($) => chain($._branch, choice(";", "|")),
    if_then: ($) => ifThen($._goals, $._branch),
    // The first goal may be absent too: it is being retyped, or the `;` in `X = ;, q` was an atom.
    conjunction: ($) => chain(optional($._goal), ","),
    negation: ($) => seq("\\+", optional(field("goal", $._goal))),

    // The same constructs where a comma separates arguments or list elements

    _element: ($) => choice(alias($._element_rule, $.nested_rule), $._element_term),
    _element_term: ($) => choice(alias($._element_disjunction, $.disjunction), $._element_branch),
    _element_branch: ($) => choice(alias($._element_if_then, $.if_then), $._goal),

    _element_rule: ($) => headAndBody($._element_term, choice(":-", "=>", "-->")),
    _element_disjunction: ($) => chain($._element_branch, ";"),
    _element_if_then: ($) => ifThen($._goal, $._element_branch),

    _argument: ($) => choice($._element, alias($._bar_disjunction, $.disjunction)),
    _bar_disjunction: ($) => chain($._element, "|"),

    // Flat operator sequences. What a symbol means depends on what precedes it:
    // `-1` and `-(A)` are terms at the start or after an operator, but after an
    // operand, as in `N-1` and `X=(A)`, the symbol is infix.

    operation: ($) =>
      choice(
        seq($._up_to_operand, choice($._operand, $.operator)),
        seq($._up_to_operator, choice($._leading_operand, $.operator)),
      ),
    _up_to_operand: ($) =>
      choice($._leading_operand, seq($._up_to_operand, $._operand), seq($._up_to_operator, $._leading_operand)),
    _up_to_operator: ($) => choice($.operator, seq($._up_to_operand, $.operator), seq($._up_to_operator, $.operator)),

    _leading_operand: ($) =>
      choice(
        $._operand,
        alias($._negative_number, $.number),
        alias($._negative_character_code, $.character_code),
        alias($._operator_compound, $.compound),
      ),

    _operand: ($) =>
      choice(
        $.atom,
        $.quoted_atom,
        $.variable,
        $.number,
        $.character_code,
        $.string,
        $.back_quoted,
        $.quasi_quotation,
        $.cut,
        $.compound,
        $.list,
        $.curly,
        $.parenthesized,
      ),

    // Brackets

    compound: ($) => seq(field("functor", choice($.atom, $.quoted_atom)), field("arguments", $.arguments)),
    _operator_compound: ($) => seq(field("functor", $.operator), field("arguments", $.arguments)),
    arguments: ($) => seq(token.immediate("("), commaSeparated($._argument), closedBy($, ")")),

    list: ($) =>
      seq("[", commaSeparated($._element), optional(seq("|", optional(field("tail", $._element)))), closedBy($, "]")),
    curly: ($) => seq("{", optional($._enclosed), closedBy($, "}")),
    parenthesized: ($) => seq("(", optional($._enclosed), closedBy($, ")")),
    _enclosed: ($) => choice($.nested_rule, $._term, alias("|", $.operator)),

    // Tokens

    // Letters without case start atoms.
    atom: (_) => regex(String.raw`[\p{XID_Start}--\p{Uppercase}]${NAME_REST}`),
    variable: (_) => regex(String.raw`[_\p{Uppercase}&&\p{XID_Continue}]${NAME_REST}`),
    // `!=` is Popper's. Where `;`, `->` or `:-` can give structure, they do instead.
    operator: (_) => token(choice(regex(`${SYMBOL}+`), ";", "!=")),
    cut: (_) => "!",

    number: (_) => token(NUMBER),
    _negative_number: (_) => token(seq("-", NUMBER)),
    character_code: (_) => token(CHARACTER_CODE),
    _negative_character_code: (_) => token(seq("-", CHARACTER_CODE)),

    quoted_atom: ($) => quoted($, "'", $._single_quoted_text),
    string: ($) => quoted($, '"', $._double_quoted_text),
    back_quoted: ($) => quoted($, "`", $._back_quoted_text),
    escape_sequence: (_) => token.immediate(choice(ESCAPE, "\\")),
    quasi_quotation: (_) => /\{\|[^|]+\|\|([^|]|\|+[^|}])*\|+\}/,
  },
});

function headAndBody(term, neck) {
  return seq(field("head", term), neck, optional(field("body", term)));
}

function ifThen(condition, consequence) {
  return seq(field("condition", condition), choice("->", "*->"), optional(field("consequence", consequence)));
}

/** Items side by side in one node. An item after a separator may be absent, as in Popper's `(a,)`. */
function chain(item, separator) {
  return seq(item, repeat1(seq(separator, optional(item))));
}

/** Any item may be absent, so `p(, B)` keeps `B` in second place while the first is retyped. */
function commaSeparated(item) {
  return seq(optional(item), repeat(seq(",", optional(item))));
}

function closedBy($, closer) {
  return choice(closer, $.unfinished);
}

function quoted($, quote, text) {
  const doubledQuote = alias(token.immediate(quote + quote), $.escape_sequence);
  return seq(quote, repeat(choice(text, $.escape_sequence, doubledQuote)), closedBy($, token.immediate(quote)));
}
