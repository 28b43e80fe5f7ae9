; Where patterns overlap, the later one wins.

[(line_comment) (block_comment)] @comment @spell
(shebang) @keyword.directive

[(atom) (quoted_atom)] @string.special.symbol
(variable) @variable
(number) @number
(character_code) @character
[(string) (back_quoted)] @string
(quasi_quotation) @string.special
(escape_sequence) @string.escape
(operator) @operator
(cut) @keyword.return

((variable) @variable.builtin
  (#eq? @variable.builtin "_"))

((number) @number.float
  (#match? @number.float "^-?[0-9_]+[.eE]"))

["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," "|" (end)] @punctuation.delimiter
[":-" "?-" "-->" "=>"] @keyword
[";" "->" "*->"] @keyword.conditional
"\\+" @keyword.operator

; Goals
(compound functor: [(atom) (quoted_atom)] @function.call)
(rule body: [(atom) (quoted_atom)] @function.call)
(dcg_rule body: [(atom) (quoted_atom)] @function.call)
(query body: [(atom) (quoted_atom)] @function.call)
(conjunction [(atom) (quoted_atom)] @function.call)
(disjunction [(atom) (quoted_atom)] @function.call)
(if_then [(atom) (quoted_atom)] @function.call)
(negation [(atom) (quoted_atom)] @function.call)

; Heads
(_ head: [(atom) (quoted_atom)] @function)
(_ head: (compound functor: [(atom) (quoted_atom)] @function))
(_ head: (operation . (atom) @module . (operator) @operator . (compound functor: (_) @function) .)
  (#eq? @operator ":"))

; Directives
(directive body: (atom) @keyword.directive)
(directive body: (compound functor: (atom) @keyword.directive))
(directive body: (operation . (atom) @keyword.directive))
(directive body: (conjunction . (operation . (atom) @keyword.directive)))

((atom) @boolean
  (#any-of? @boolean "true" "false" "fail"))

; Operators spelt with letters
((operation (atom) @keyword.operator)
  (#any-of? @keyword.operator "is" "mod" "rem" "div" "rdiv" "xor" "as" "not"))

; Mode marks, as in `modeb(1, colour(+car, #shade))`
((arguments (operation . (operator) @operator . (atom) @type .))
  (#any-of? @operator "+" "-" "#"))

; Popper's aggregates, as in `#count{V : var_type(C, V, ex)}`
((operation (operator) @keyword . (atom) @keyword . (curly))
  (#any-of? @keyword "#" "count" "sum" "min" "max"))
