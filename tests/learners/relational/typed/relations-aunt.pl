%! task
female(uri5). female(cora1). female(hal2). female(uri2). female(gus). female(dev3). female(omar8). female(ed6).
female(di). female(cora8). female(ada1). female(jo1). female(omar7). female(uri3). female(yara5).
male(hugo2). male(vera1). male(kit). male(vera3). male(lou). male(ben9). male(mo7). male(rosa2). male(vera2).
male(yara). male(finn4). male(ned). male(uri). male(ella2).
parent(uri5, vera1). parent(hugo2, vera1). parent(uri5, kit). parent(hugo2, kit). parent(kit, vera3).
parent(cora1, vera3). parent(kit, lou). parent(cora1, lou). parent(vera3, uri2). parent(hal2, uri2).
parent(gus, mo7). parent(ben9, mo7). parent(gus, dev3). parent(ben9, dev3). parent(gus, omar8). parent(ben9, omar8).
parent(mo7, rosa2). parent(ed6, rosa2). parent(mo7, vera2). parent(ed6, vera2). parent(dev3, di). parent(yara, di).
parent(dev3, finn4). parent(yara, finn4). parent(rosa2, ada1). parent(cora8, ada1). parent(rosa2, ned).
parent(cora8, ned). parent(vera2, omar7). parent(jo1, omar7). parent(vera2, uri). parent(jo1, uri). parent(di, uri3).
parent(ella2, uri3). parent(di, yara5). parent(ella2, yara5).
pos(aunt(omar8,finn4)). pos(aunt(omar8,di)). pos(aunt(omar8,vera2)). pos(aunt(dev3,rosa2)). pos(aunt(omar8,rosa2)).
pos(aunt(dev3,vera2)).
neg(aunt(mo7,omar7)). neg(aunt(omar7,ned)). neg(aunt(hal2,ben9)). neg(aunt(vera2,yara5)). neg(aunt(ella2,vera3)).
neg(aunt(cora1,hugo2)). neg(aunt(kit,di)). neg(aunt(vera2,jo1)). neg(aunt(hugo2,ada1)). neg(aunt(mo7,jo1)).
neg(aunt(vera1,ben9)). neg(aunt(cora8,ben9)). neg(aunt(vera2,ada1)). neg(aunt(uri3,ben9)). neg(aunt(vera1,uri5)).
neg(aunt(ned,mo7)). neg(aunt(yara5,cora8)). neg(aunt(omar7,mo7)). neg(aunt(omar8,omar8)). neg(aunt(rosa2,di)).
%! answer
aunt(X, Y) :- female(X), parent(G, X), parent(G, P), P \= X, parent(P, Y).
%! unseen facts
female(gus9). female(quinn9). female(quinn5). female(tina7). female(nora4). female(kai7). female(gus2). female(uri2).
female(cora4). female(cy5). female(lena8). female(kit8). female(vera2). female(ivy3). female(iris8). female(di3).
female(cora). female(finn5). female(ben). female(finn2). female(ella4). female(dev). female(xena9). female(jack2).
female(jo7).
male(omar8). male(finn9). male(saul5). male(kai5). male(walt3). male(ed4). male(ed7). male(xena5). male(dev8).
male(jack8). male(uri1). male(milo8). male(iris6). male(lou5). male(nora3). male(ada8). male(lou1). male(ella).
male(yara7). male(dev6). male(rosa). male(ned5). male(zack8). male(gus1). male(pia9). male(kai2). male(ivy8).
male(gia2). male(milo1). male(gia4).
parent(omar8, quinn9). parent(gus9, quinn9). parent(quinn9, saul5). parent(finn9, saul5). parent(quinn9, quinn5).
parent(finn9, quinn5). parent(saul5, nora4). parent(tina7, nora4). parent(saul5, kai5). parent(tina7, kai5).
parent(saul5, walt3). parent(tina7, walt3). parent(ed4, ed7). parent(kai7, ed7). parent(ed4, xena5).
parent(kai7, xena5). parent(ed7, uri2). parent(gus2, uri2). parent(ed7, cora4). parent(gus2, cora4).
parent(xena5, dev8). parent(cy5, dev8). parent(uri2, uri1). parent(jack8, uri1). parent(uri2, milo8).
parent(jack8, milo8). parent(cora4, lou5). parent(iris6, lou5). parent(cora4, nora3). parent(iris6, nora3).
parent(dev8, ada8). parent(lena8, ada8). parent(dev8, kit8). parent(lena8, kit8). parent(vera2, ella).
parent(lou1, ella). parent(ella, yara7). parent(ivy3, yara7). parent(yara7, dev6). parent(iris8, dev6).
parent(rosa, cora). parent(di3, cora). parent(rosa, finn5). parent(di3, finn5). parent(cora, zack8).
parent(ned5, zack8). parent(cora, ben). parent(ned5, ben). parent(finn5, finn2). parent(gus1, finn2).
parent(finn5, ella4). parent(gus1, ella4). parent(finn5, pia9). parent(gus1, pia9). parent(zack8, xena9).
parent(dev, xena9). parent(zack8, jack2). parent(dev, jack2). parent(ben, ivy8). parent(kai2, ivy8).
parent(ben, gia2). parent(kai2, gia2). parent(finn2, gia4). parent(milo1, gia4). parent(finn2, jo7).
parent(milo1, jo7).
%! unseen examples
neg(aunt(omar8,finn2)). neg(aunt(kit8,ella)). neg(aunt(ella,milo1)). neg(aunt(gus1,xena9)). neg(aunt(finn5,gia2)).
neg(aunt(milo1,cora4)). neg(aunt(iris8,ivy8)). neg(aunt(omar8,kit8)). neg(aunt(gus1,ivy8)). neg(aunt(nora3,kit8)).
neg(aunt(gus2,lou5)). neg(aunt(finn9,gia4)). neg(aunt(finn5,finn2)). neg(aunt(xena9,ivy3)). neg(aunt(di3,ella)).
neg(aunt(gus2,ned5)). neg(aunt(ed4,ella4)). neg(aunt(di3,nora3)). neg(aunt(finn5,vera2)). neg(aunt(cy5,lou1)).
neg(aunt(dev,quinn9)). neg(aunt(finn9,finn5)). neg(aunt(pia9,quinn9)). neg(aunt(kai2,ed7)). neg(aunt(yara7,iris6)).
neg(aunt(gus2,xena9)). neg(aunt(di3,quinn5)). neg(aunt(tina7,kai5)). neg(aunt(finn5,xena9)). neg(aunt(ben,rosa)).
neg(aunt(walt3,xena5)). neg(aunt(gus1,dev8)). neg(aunt(lena8,saul5)). neg(aunt(vera2,lena8)). neg(aunt(gus9,xena5)).
neg(aunt(gia2,quinn9)). neg(aunt(uri2,jack2)). neg(aunt(nora4,rosa)). neg(aunt(saul5,gus9)). neg(aunt(zack8,jo7)).
neg(aunt(gus1,xena5)). neg(aunt(kit8,dev6)). neg(aunt(saul5,ivy3)). neg(aunt(gia4,gus9)). neg(aunt(finn5,lou5)).
neg(aunt(ada8,dev6)). neg(aunt(omar8,finn9)). neg(aunt(rosa,finn5)). neg(aunt(zack8,milo8)). neg(aunt(dev6,cora4)).
neg(aunt(ivy8,kai2)). neg(aunt(gus2,walt3)). neg(aunt(di3,yara7)). neg(aunt(finn9,dev8)). neg(aunt(finn5,ivy3)).
neg(aunt(gia2,iris8)). neg(aunt(tina7,ned5)). neg(aunt(xena9,cy5)). neg(aunt(jack8,finn9)). neg(aunt(yara7,kai2)).
pos(aunt(ella4,jo7)). pos(aunt(cora,ella4)). pos(aunt(cora,pia9)). pos(aunt(quinn5,walt3)). pos(aunt(cora4,milo8)).
pos(aunt(ella4,gia4)). pos(aunt(quinn5,nora4)). pos(aunt(uri2,nora3)). pos(aunt(ben,jack2)). pos(aunt(cora,finn2)).
pos(aunt(ben,xena9)). pos(aunt(cora4,uri1)). pos(aunt(finn5,ben)). pos(aunt(quinn5,kai5)). pos(aunt(finn5,zack8)).
pos(aunt(uri2,lou5)).
