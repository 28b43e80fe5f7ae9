; A variable's scope is its clause.
[(fact) (rule) (dcg_rule) (directive) (query)] @local.scope

; Prolog has no declarations: any occurrence may be the one that binds. Each `_` is a new variable.
((variable) @local.definition.var
  (#not-eq? @local.definition.var "_"))

((variable) @local.reference
  (#not-eq? @local.reference "_"))
