[
  (fact)
  (rule)
  (dcg_rule)
  (directive)
  (query)
  (parenthesized)
  (list)
  (curly)
  (block_comment)
] @fold
