//! The codes of all diagnostics. The list in `docs/diagnostics.md` is made from this one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Coverage,
    Clauses,
    Examples,
    Patterns,
    Bias,
    Tables,
    Loading,
}

macro_rules! codes {
    ($($topic:ident { $($code:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($($code,)*)* }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$code,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$code => $name,)*)* }
            }

            pub fn topic(self) -> Topic {
                match self { $($(Self::$code)|* => Topic::$topic,)* }
            }
        }
    };
}

codes! {
    Coverage {
        UncoveredPositive = "uncovered-positive",
        CoveredNegative = "covered-negative",
        MisclassifiedRow = "misclassified-row",
        UndecidedExample = "undecided-example",
        UndecidedCall = "undecided-call",
        ExampleError = "example-error",
        RaisedError = "raised-error",
        NoClause = "no-clause",
        ClosedWorld = "closed-world",
        MoreExamples = "more-examples",
    }
    Clauses {
        OutsideBias = "outside-bias",
        MemorisingClause = "memorising-clause",
        RedundantLiteral = "redundant-literal",
        SubsumedClause = "subsumed-clause",
        SingletonVariable = "singleton-variable",
        UndefinedPredicate = "undefined-predicate",
    }
    Examples {
        ConflictingLabels = "conflicting-labels",
        UnknownConstant = "unknown-constant",
        MisreadName = "misread-name",
        InvalidExample = "invalid-example",
        FewNegatives = "few-negatives",
    }
    Patterns {
        MissingFact = "missing-fact",
        SuspectFact = "suspect-fact",
        PartialDiscovery = "partial-discovery",
    }
    Bias {
        UnknownBiasPredicate = "unknown-bias-predicate",
        WrongBiasArity = "wrong-bias-arity",
        UnknownType = "unknown-type",
        MissingDetermination = "missing-determination",
        MissingMode = "missing-mode",
        NoDeterminations = "no-determinations",
        PartialBias = "partial-bias",
        InvalidBias = "invalid-bias",
        InvalidSetting = "invalid-setting",
        NotHonoured = "not-honoured",
    }
    Tables {
        OddTable = "odd-table",
        SuspectColumn = "suspect-column",
    }
    Loading {
        SyntaxError = "syntax-error",
        MissingFile = "missing-file",
        RedefinedBuiltIn = "redefined-built-in",
        RedefinedPredicate = "redefined-predicate",
        MoreFindings = "more-findings",
    }
}
