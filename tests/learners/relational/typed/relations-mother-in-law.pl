%! task
female(hugo2). female(ella6). female(xena4). female(omar3). female(kai5). female(jo9). female(ivy5). female(gus7).
female(omar2). female(hugo). female(gia3). female(ned7). female(yara6). female(vera7). female(vera4). female(ned5).
female(tina6). female(vera6). female(di3). female(milo6). female(pia9). female(tina).
male(rosa9). male(ivy6). male(amy4). male(quinn7). male(uri5). male(jo4). male(jo). male(nora9). male(jo6).
male(hal8). male(yara5). male(bo2). male(omar8). male(dev). male(amy6). male(rosa2). male(ella2). male(gia9).
male(ben6). male(ned). male(flo9). male(flo8).
married(hugo2, rosa9). married(rosa9, hugo2). married(ella6, amy4). married(amy4, ella6). married(ivy6, kai5).
married(kai5, ivy6). married(xena4, jo4). married(jo4, xena4). married(omar3, jo). married(jo, omar3).
married(quinn7, gus7). married(gus7, quinn7). married(jo9, hal8). married(hal8, jo9). married(ned7, bo2).
married(bo2, ned7). married(omar8, vera4). married(vera4, omar8). married(yara6, amy6). married(amy6, yara6).
married(vera7, ella2). married(ella2, vera7). married(dev, vera6). married(vera6, dev). married(ned5, flo8).
married(flo8, ned5). married(rosa2, pia9). married(pia9, rosa2).
parent(hugo2, ella6). parent(rosa9, ella6). parent(hugo2, ivy6). parent(rosa9, ivy6). parent(hugo2, xena4).
parent(rosa9, xena4). parent(ella6, omar3). parent(amy4, omar3). parent(ella6, quinn7). parent(amy4, quinn7).
parent(ivy6, jo9). parent(kai5, jo9). parent(ivy6, uri5). parent(kai5, uri5). parent(xena4, ivy5). parent(jo4, ivy5).
parent(omar3, nora9). parent(jo, nora9). parent(omar3, jo6). parent(jo, jo6). parent(quinn7, omar2).
parent(gus7, omar2). parent(quinn7, hugo). parent(gus7, hugo). parent(jo9, yara5). parent(hal8, yara5).
parent(jo9, gia3). parent(hal8, gia3). parent(ned7, omar8). parent(bo2, omar8). parent(ned7, yara6).
parent(bo2, yara6). parent(ned7, vera7). parent(bo2, vera7). parent(omar8, dev). parent(vera4, dev).
parent(omar8, ned5). parent(vera4, ned5). parent(yara6, rosa2). parent(amy6, rosa2). parent(yara6, tina6).
parent(amy6, tina6). parent(vera7, gia9). parent(ella2, gia9). parent(vera7, ben6). parent(ella2, ben6).
parent(dev, ned). parent(vera6, ned). parent(dev, di3). parent(vera6, di3). parent(dev, flo9). parent(vera6, flo9).
parent(ned5, milo6). parent(flo8, milo6). parent(rosa2, tina). parent(pia9, tina).
pos(mother_in_law(ella6,gus7)). pos(mother_in_law(ella6,jo)). pos(mother_in_law(hugo2,amy4)).
pos(mother_in_law(hugo2,jo4)). pos(mother_in_law(hugo2,kai5)). pos(mother_in_law(kai5,hal8)).
pos(mother_in_law(ned7,amy6)). pos(mother_in_law(ned7,ella2)). pos(mother_in_law(ned7,vera4)).
pos(mother_in_law(vera4,flo8)). pos(mother_in_law(vera4,vera6)). pos(mother_in_law(yara6,pia9)).
%! answer
mother_in_law(X, Y) :- female(X), parent(X, Z), married(Z, Y).
%! unseen facts
female(pia1). female(cy1). female(cy8). female(cora9). female(ada2). female(gia8). female(kai5). female(kit2).
female(hugo4). female(lena5). female(gus8). female(rosa6). female(cy2). female(dev6). female(gus4). female(ned3).
female(finn4). female(omar7). female(flo7). female(gus6). female(ella1). female(ella8). female(cy9). female(ben6).
female(gia9). female(gia2).
male(iris2). male(ella4). male(hal3). male(nora). male(lou6). male(hal9). male(ned). male(omar4). male(kai7).
male(omar5). male(vera3). male(ada5). male(ed2). male(finn9). male(ada7). male(pia). male(walt4). male(ned8).
male(uri1). male(ned2). male(ben2). male(finn1). male(ella6). male(gus). male(hal2). male(uri4). male(ada1).
male(jack6).
married(iris2, pia1). married(pia1, iris2). married(ella4, cy8). married(cy8, ella4). married(cy1, nora).
married(nora, cy1). married(hal3, gia8). married(gia8, hal3). married(cora9, ned). married(ned, cora9).
married(ada2, kai7). married(kai7, ada2). married(rosa6, omar5). married(omar5, rosa6). married(ada5, cy2).
married(cy2, ada5). married(ed2, dev6). married(dev6, ed2). married(walt4, gus4). married(gus4, walt4).
married(ned3, uri1). married(uri1, ned3). married(finn4, ned2). married(ned2, finn4). married(omar7, ella6).
married(ella6, omar7). married(ella1, hal2). married(hal2, ella1). married(cy9, ada1). married(ada1, cy9).
married(ben6, jack6). married(jack6, ben6).
parent(iris2, ella4). parent(pia1, ella4). parent(iris2, cy1). parent(pia1, cy1). parent(iris2, hal3).
parent(pia1, hal3). parent(ella4, cora9). parent(cy8, cora9). parent(cy1, ada2). parent(nora, ada2).
parent(cy1, lou6). parent(nora, lou6). parent(hal3, hal9). parent(gia8, hal9). parent(hal3, kai5).
parent(gia8, kai5). parent(hal3, kit2). parent(gia8, kit2). parent(cora9, omar4). parent(ned, omar4).
parent(ada2, hugo4). parent(kai7, hugo4). parent(ada2, lena5). parent(kai7, lena5). parent(ada2, gus8).
parent(kai7, gus8). parent(rosa6, vera3). parent(omar5, vera3). parent(rosa6, ada5). parent(omar5, ada5).
parent(ada5, ed2). parent(cy2, ed2). parent(ada5, finn9). parent(cy2, finn9). parent(ed2, ada7). parent(dev6, ada7).
parent(ed2, pia). parent(dev6, pia). parent(walt4, ned8). parent(gus4, ned8). parent(walt4, ned3).
parent(gus4, ned3). parent(ned3, finn4). parent(uri1, finn4). parent(ned3, omar7). parent(uri1, omar7).
parent(finn4, ben2). parent(ned2, ben2). parent(finn4, finn1). parent(ned2, finn1). parent(finn4, flo7).
parent(ned2, flo7). parent(omar7, gus6). parent(ella6, gus6). parent(omar7, gus). parent(ella6, gus).
parent(ella1, uri4). parent(hal2, uri4). parent(ella1, ella8). parent(hal2, ella8). parent(ella1, cy9).
parent(hal2, cy9). parent(cy9, ben6). parent(ada1, ben6). parent(ben6, gia9). parent(jack6, gia9).
parent(ben6, gia2). parent(jack6, gia2).
%! unseen examples
neg(mother_in_law(gia8,hal3)). neg(mother_in_law(hal3,cy9)). neg(mother_in_law(pia1,ella4)).
neg(mother_in_law(cy1,finn1)). neg(mother_in_law(ben2,kai5)). neg(mother_in_law(ella6,uri1)).
neg(mother_in_law(ben6,hal2)). neg(mother_in_law(uri1,omar5)). neg(mother_in_law(vera3,gus4)).
neg(mother_in_law(flo7,gus8)). neg(mother_in_law(kai7,ella1)). neg(mother_in_law(hal2,gus6)).
neg(mother_in_law(nora,pia)). neg(mother_in_law(kai5,hal3)). neg(mother_in_law(ben2,ned3)).
neg(mother_in_law(rosa6,gus)). neg(mother_in_law(kit2,omar7)). neg(mother_in_law(ned8,ella6)).
neg(mother_in_law(ada7,finn9)). neg(mother_in_law(ada2,omar5)). neg(mother_in_law(ada5,ada5)).
neg(mother_in_law(finn1,ada5)). neg(mother_in_law(ned8,dev6)). neg(mother_in_law(ben6,omar7)).
neg(mother_in_law(cy9,pia)). neg(mother_in_law(ada7,cy2)). neg(mother_in_law(hal3,gus)).
neg(mother_in_law(vera3,gus8)). neg(mother_in_law(omar4,ed2)). neg(mother_in_law(ben2,uri1)).
neg(mother_in_law(ada1,cy2)). neg(mother_in_law(jack6,omar5)). neg(mother_in_law(ned3,uri1)).
neg(mother_in_law(finn9,uri1)). neg(mother_in_law(omar4,gia2)). neg(mother_in_law(vera3,hal2)).
neg(mother_in_law(ben2,hal9)). neg(mother_in_law(gia9,ben6)). neg(mother_in_law(vera3,lou6)).
neg(mother_in_law(gia2,rosa6)). neg(mother_in_law(hal9,omar5)). neg(mother_in_law(hal9,walt4)).
neg(mother_in_law(cy2,pia)). neg(mother_in_law(hugo4,ned)). neg(mother_in_law(jack6,ada7)).
neg(mother_in_law(ella1,lena5)). neg(mother_in_law(hal2,gia9)). neg(mother_in_law(gia9,cy1)).
neg(mother_in_law(cy2,rosa6)). neg(mother_in_law(kai7,pia1)). neg(mother_in_law(ada7,ned2)).
neg(mother_in_law(gus,uri1)). neg(mother_in_law(ed2,gia8)). neg(mother_in_law(ella4,kai5)).
neg(mother_in_law(ned2,finn4)). neg(mother_in_law(ada7,flo7)). neg(mother_in_law(hugo4,ben2)).
neg(mother_in_law(ben2,cy2)). neg(mother_in_law(hugo4,ned8)). neg(mother_in_law(uri4,gia9)).
pos(mother_in_law(cy2,dev6)). pos(mother_in_law(gus4,uri1)). pos(mother_in_law(pia1,gia8)).
pos(mother_in_law(rosa6,cy2)). pos(mother_in_law(cy9,jack6)). pos(mother_in_law(pia1,nora)).
pos(mother_in_law(cy8,ned)). pos(mother_in_law(cy1,kai7)). pos(mother_in_law(ned3,ned2)).
pos(mother_in_law(ned3,ella6)). pos(mother_in_law(pia1,cy8)). pos(mother_in_law(ella1,ada1)).
