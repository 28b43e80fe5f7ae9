; A fact has no body to indent: only its brackets do.
([(rule) (dcg_rule) (directive) (query)] @indent.begin
  (#set! indent.immediate 1))

([(arguments) (list) (curly)] @indent.begin
  (#set! indent.immediate 1))

; In an if-then-else, `->` and `;` line up under the opening parenthesis.
((parenthesized) @indent.begin
  (#set! indent.immediate 1))
[";" "->" "*->" ")" "]" "}"] @indent.branch

[")" "]" "}" (end)] @indent.end

[(block_comment) (quoted_atom) (string) (back_quoted) (quasi_quotation)] @indent.auto
