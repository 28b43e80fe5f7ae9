%! task
has_debt(a1). has_debt(a2). has_debt(a3). has_debt(a4). has_debt(a9). has_debt(a14). has_debt(a16). has_debt(a17).
has_debt(a18). has_debt(a20). has_debt(a22). has_debt(a23). has_debt(a25). has_debt(a26). has_debt(a29).
has_debt(a30). has_debt(a33). has_debt(a36).
income(a1, 70). income(a2, 90). income(a3, 30). income(a4, 40). income(a5, 70). income(a6, 90). income(a7, 60).
income(a8, 30). income(a9, 20). income(a10, 90). income(a11, 70). income(a12, 70). income(a13, 60). income(a14, 40).
income(a15, 30). income(a16, 30). income(a17, 40). income(a18, 40). income(a19, 60). income(a20, 30).
income(a21, 60). income(a22, 90). income(a23, 90). income(a24, 20). income(a25, 90). income(a26, 70).
income(a27, 60). income(a28, 70). income(a29, 40). income(a30, 20). income(a31, 90). income(a32, 30).
income(a33, 40). income(a34, 90). income(a35, 70). income(a36, 20).
owns_home(a2). owns_home(a3). owns_home(a5). owns_home(a7). owns_home(a8). owns_home(a9). owns_home(a11).
owns_home(a13). owns_home(a16). owns_home(a19). owns_home(a20). owns_home(a22). owns_home(a23). owns_home(a26).
owns_home(a27). owns_home(a29). owns_home(a30). owns_home(a31). owns_home(a32). owns_home(a33). owns_home(a34).
region(a1, south). region(a2, north). region(a3, north). region(a4, north). region(a5, north). region(a6, north).
region(a7, south). region(a8, north). region(a9, south). region(a10, south). region(a11, north). region(a12, south).
region(a13, north). region(a14, north). region(a15, north). region(a16, north). region(a17, north).
region(a18, south). region(a19, south). region(a20, south). region(a21, north). region(a22, north).
region(a23, north). region(a24, north). region(a25, north). region(a26, north). region(a27, north).
region(a28, north). region(a29, south). region(a30, south). region(a31, south). region(a32, north).
region(a33, south). region(a34, north). region(a35, south). region(a36, north).
pos(decision(a25,review)). pos(decision(a27,accept)). pos(decision(a16,reject)). pos(decision(a32,reject)).
pos(decision(a29,reject)). pos(decision(a17,reject)). pos(decision(a36,reject)). pos(decision(a2,review)).
pos(decision(a24,reject)). pos(decision(a18,reject)). pos(decision(a3,reject)). pos(decision(a26,review)).
pos(decision(a8,reject)). pos(decision(a19,accept)). pos(decision(a1,review)). pos(decision(a14,reject)).
pos(decision(a12,accept)). pos(decision(a28,accept)). pos(decision(a20,reject)). pos(decision(a35,accept)).
pos(decision(a15,reject)). pos(decision(a33,reject)). pos(decision(a4,reject)). pos(decision(a34,accept)).
pos(decision(a30,reject)). pos(decision(a23,review)). pos(decision(a13,accept)). pos(decision(a31,accept)).
pos(decision(a6,accept)). pos(decision(a5,accept)). pos(decision(a10,accept)). pos(decision(a11,accept)).
pos(decision(a21,accept)). pos(decision(a9,reject)). pos(decision(a7,accept)). pos(decision(a22,review)).
%! answer
decision(X, D) :- income(X, I), ( I < 50 -> D = reject ; has_debt(X) -> D = review ; D = accept ).
%! unseen facts
has_debt(a1). has_debt(a2). has_debt(a3). has_debt(a6). has_debt(a13). has_debt(a14). has_debt(a15). has_debt(a17).
has_debt(a23). has_debt(a24). has_debt(a25). has_debt(a26). has_debt(a31). has_debt(a32). has_debt(a34).
has_debt(a35). has_debt(a37). has_debt(a40). has_debt(a41). has_debt(a43). has_debt(a45). has_debt(a49).
has_debt(a51). has_debt(a52). has_debt(a57). has_debt(a63). has_debt(a67). has_debt(a69). has_debt(a71).
has_debt(a72).
income(a1, 40). income(a2, 20). income(a3, 60). income(a4, 20). income(a5, 70). income(a6, 60). income(a7, 70).
income(a8, 70). income(a9, 70). income(a10, 60). income(a11, 40). income(a12, 90). income(a13, 60). income(a14, 20).
income(a15, 90). income(a16, 60). income(a17, 60). income(a18, 60). income(a19, 30). income(a20, 70).
income(a21, 30). income(a22, 20). income(a23, 70). income(a24, 30). income(a25, 40). income(a26, 60).
income(a27, 70). income(a28, 30). income(a29, 70). income(a30, 60). income(a31, 70). income(a32, 90).
income(a33, 70). income(a34, 30). income(a35, 70). income(a36, 30). income(a37, 40). income(a38, 60).
income(a39, 30). income(a40, 90). income(a41, 40). income(a42, 40). income(a43, 60). income(a44, 60).
income(a45, 20). income(a46, 60). income(a47, 70). income(a48, 90). income(a49, 20). income(a50, 30).
income(a51, 30). income(a52, 40). income(a53, 90). income(a54, 90). income(a55, 60). income(a56, 40).
income(a57, 20). income(a58, 20). income(a59, 60). income(a60, 20). income(a61, 40). income(a62, 90).
income(a63, 60). income(a64, 70). income(a65, 40). income(a66, 40). income(a67, 40). income(a68, 20).
income(a69, 20). income(a70, 90). income(a71, 60). income(a72, 60).
owns_home(a3). owns_home(a4). owns_home(a5). owns_home(a6). owns_home(a10). owns_home(a14). owns_home(a16).
owns_home(a18). owns_home(a19). owns_home(a22). owns_home(a23). owns_home(a24). owns_home(a27). owns_home(a28).
owns_home(a32). owns_home(a33). owns_home(a34). owns_home(a35). owns_home(a36). owns_home(a37). owns_home(a38).
owns_home(a42). owns_home(a44). owns_home(a46). owns_home(a54). owns_home(a55). owns_home(a56). owns_home(a57).
owns_home(a60). owns_home(a62). owns_home(a63). owns_home(a66). owns_home(a67). owns_home(a69). owns_home(a70).
owns_home(a71).
region(a1, north). region(a2, north). region(a3, north). region(a4, north). region(a5, north). region(a6, south).
region(a7, south). region(a8, north). region(a9, south). region(a10, north). region(a11, south). region(a12, north).
region(a13, north). region(a14, south). region(a15, north). region(a16, south). region(a17, south).
region(a18, north). region(a19, north). region(a20, south). region(a21, north). region(a22, south).
region(a23, south). region(a24, south). region(a25, south). region(a26, north). region(a27, south).
region(a28, north). region(a29, south). region(a30, south). region(a31, north). region(a32, north).
region(a33, north). region(a34, south). region(a35, north). region(a36, north). region(a37, north).
region(a38, north). region(a39, north). region(a40, north). region(a41, south). region(a42, north).
region(a43, north). region(a44, north). region(a45, north). region(a46, north). region(a47, north).
region(a48, south). region(a49, south). region(a50, south). region(a51, south). region(a52, north).
region(a53, north). region(a54, south). region(a55, south). region(a56, south). region(a57, south).
region(a58, south). region(a59, north). region(a60, south). region(a61, north). region(a62, south).
region(a63, south). region(a64, south). region(a65, south). region(a66, north). region(a67, north).
region(a68, north). region(a69, north). region(a70, north). region(a71, south). region(a72, north).
%! unseen examples
gives(decision(a46,Out), Out, accept). gives(decision(a26,Out), Out, review). gives(decision(a42,Out), Out, reject).
gives(decision(a59,Out), Out, accept). gives(decision(a62,Out), Out, accept). gives(decision(a43,Out), Out, review).
gives(decision(a18,Out), Out, accept). gives(decision(a54,Out), Out, accept). gives(decision(a24,Out), Out, reject).
gives(decision(a40,Out), Out, review). gives(decision(a8,Out), Out, accept). gives(decision(a69,Out), Out, reject).
gives(decision(a19,Out), Out, reject). gives(decision(a13,Out), Out, review). gives(decision(a25,Out), Out, reject).
gives(decision(a53,Out), Out, accept). gives(decision(a52,Out), Out, reject). gives(decision(a20,Out), Out, accept).
gives(decision(a45,Out), Out, reject). gives(decision(a2,Out), Out, reject). gives(decision(a50,Out), Out, reject).
gives(decision(a31,Out), Out, review). gives(decision(a27,Out), Out, accept). gives(decision(a15,Out), Out, review).
gives(decision(a22,Out), Out, reject). gives(decision(a37,Out), Out, reject). gives(decision(a10,Out), Out, accept).
gives(decision(a48,Out), Out, accept). gives(decision(a44,Out), Out, accept). gives(decision(a28,Out), Out, reject).
gives(decision(a49,Out), Out, reject). gives(decision(a72,Out), Out, review). gives(decision(a11,Out), Out, reject).
gives(decision(a67,Out), Out, reject). gives(decision(a34,Out), Out, reject). gives(decision(a66,Out), Out, reject).
gives(decision(a4,Out), Out, reject). gives(decision(a38,Out), Out, accept). gives(decision(a39,Out), Out, reject).
gives(decision(a63,Out), Out, review).
