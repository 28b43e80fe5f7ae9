%! task
city(rosa, lima). city(ella, oslo). city(nora, oslo). city(ed, lima). city(amy, oslo). city(ben, lima).
city(ivy, rome). city(uri, oslo). city(kai, lima). city(saul, lima). city(quinn, lima). city(jo, lima).
city(xena, oslo). city(yara, rome). city(kit, rome). city(cora, oslo). city(pia, rome). city(flo, oslo).
city(bo, oslo). city(hugo, oslo). city(dev, lima). city(vera, oslo). city(finn, lima). city(zack, oslo).
customer(rosa). customer(ella). customer(nora). customer(ed). customer(amy). customer(ben). customer(ivy).
customer(uri). customer(kai). customer(saul). customer(quinn). customer(jo). customer(xena). customer(yara).
customer(kit). customer(cora). customer(pia). customer(flo). customer(bo). customer(hugo). customer(dev).
customer(vera). customer(finn). customer(zack).
ordered(rosa, o1). ordered(rosa, o2). ordered(ella, o3). ordered(ella, o4). ordered(ella, o5). ordered(ella, o6).
ordered(nora, o7). ordered(ed, o8). ordered(ed, o9). ordered(amy, o10). ordered(amy, o11). ordered(ben, o12).
ordered(ben, o13). ordered(ben, o14). ordered(ben, o15). ordered(uri, o16). ordered(uri, o17). ordered(uri, o18).
ordered(uri, o19). ordered(uri, o20). ordered(kai, o21). ordered(kai, o22). ordered(saul, o23). ordered(saul, o24).
ordered(quinn, o25). ordered(quinn, o26). ordered(jo, o27). ordered(jo, o28). ordered(jo, o29). ordered(jo, o30).
ordered(xena, o31). ordered(kit, o32). ordered(cora, o33). ordered(pia, o34). ordered(pia, o35). ordered(hugo, o36).
ordered(hugo, o37). ordered(hugo, o38). ordered(hugo, o39). ordered(hugo, o40). ordered(vera, o41).
ordered(vera, o42).
paid(o1). paid(o2). paid(o3). paid(o4). paid(o5). paid(o6). paid(o7). paid(o8). paid(o9). paid(o11). paid(o12).
paid(o14). paid(o15). paid(o16). paid(o17). paid(o18). paid(o19). paid(o20). paid(o21). paid(o25). paid(o26).
paid(o28). paid(o29). paid(o30). paid(o32). paid(o33). paid(o34). paid(o35). paid(o36). paid(o38). paid(o39).
paid(o40). paid(o41).
price(o1, 80). price(o2, 20). price(o3, 20). price(o4, 90). price(o5, 50). price(o6, 50). price(o7, 30).
price(o8, 40). price(o9, 20). price(o10, 80). price(o11, 30). price(o12, 40). price(o13, 10). price(o14, 40).
price(o15, 80). price(o16, 60). price(o17, 10). price(o18, 20). price(o19, 40). price(o20, 40). price(o21, 70).
price(o22, 80). price(o23, 50). price(o24, 90). price(o25, 80). price(o26, 90). price(o27, 10). price(o28, 80).
price(o29, 60). price(o30, 30). price(o31, 60). price(o32, 50). price(o33, 40). price(o34, 70). price(o35, 20).
price(o36, 10). price(o37, 10). price(o38, 80). price(o39, 10). price(o40, 20). price(o41, 20). price(o42, 40).
returned(o1). returned(o5). returned(o7). returned(o11). returned(o12). returned(o14). returned(o18). returned(o21).
returned(o24). returned(o25). returned(o30). returned(o32). returned(o35). returned(o37).
pos(vip(kai)). pos(vip(ben)). pos(vip(ella)). pos(vip(jo)). pos(vip(quinn)). pos(vip(uri)).
neg(vip(ivy)). neg(vip(xena)). neg(vip(saul)). neg(vip(rosa)). neg(vip(hugo)). neg(vip(ed)). neg(vip(yara)).
neg(vip(kit)). neg(vip(cora)). neg(vip(zack)). neg(vip(dev)). neg(vip(vera)). neg(vip(bo)). neg(vip(amy)).
%! answer
vip(X) :- aggregate_all(sum(P), (ordered(X, O), price(O, P)), S), S >= 150.
%! unseen facts
city(vera, lima). city(hal, lima). city(bo, oslo). city(finn, lima). city(hugo1, lima). city(gia1, oslo).
city(tina, oslo). city(di, oslo). city(lou, oslo). city(rosa, rome). city(ed, lima). city(cora, rome).
city(gia, rome). city(kit, lima). city(uri, lima). city(jo, lima). city(ella1, oslo). city(amy, lima).
city(cora1, rome). city(hugo, oslo). city(xena, rome). city(mo, rome). city(ada1, lima). city(dev, lima).
city(dev1, lima). city(yara, lima). city(flo, lima). city(ivy, rome). city(pia, oslo). city(cy, oslo).
city(ned, rome). city(jack, oslo). city(omar, lima). city(zack, oslo). city(ella, rome). city(quinn, oslo).
city(iris, oslo). city(ben1, lima). city(kai, rome). city(walt, rome). city(finn1, oslo). city(ada, lima).
city(saul, lima). city(ben, lima). city(milo, lima). city(nora, lima). city(gus, lima). city(lena, lima).
customer(vera). customer(hal). customer(bo). customer(finn). customer(hugo1). customer(gia1). customer(tina).
customer(di). customer(lou). customer(rosa). customer(ed). customer(cora). customer(gia). customer(kit).
customer(uri). customer(jo). customer(ella1). customer(amy). customer(cora1). customer(hugo). customer(xena).
customer(mo). customer(ada1). customer(dev). customer(dev1). customer(yara). customer(flo). customer(ivy).
customer(pia). customer(cy). customer(ned). customer(jack). customer(omar). customer(zack). customer(ella).
customer(quinn). customer(iris). customer(ben1). customer(kai). customer(walt). customer(finn1). customer(ada).
customer(saul). customer(ben). customer(milo). customer(nora). customer(gus). customer(lena).
ordered(vera, o1). ordered(vera, o2). ordered(hal, o3). ordered(hal, o4). ordered(finn, o5). ordered(finn, o6).
ordered(gia1, o7). ordered(gia1, o8). ordered(gia1, o9). ordered(tina, o10). ordered(tina, o11). ordered(di, o12).
ordered(di, o13). ordered(di, o14). ordered(lou, o15). ordered(lou, o16). ordered(lou, o17). ordered(lou, o18).
ordered(rosa, o19). ordered(rosa, o20). ordered(cora, o21). ordered(cora, o22). ordered(gia, o23). ordered(gia, o24).
ordered(kit, o25). ordered(uri, o26). ordered(uri, o27). ordered(uri, o28). ordered(jo, o29). ordered(jo, o30).
ordered(cora1, o31). ordered(hugo, o32). ordered(hugo, o33). ordered(xena, o34). ordered(xena, o35).
ordered(xena, o36). ordered(xena, o37). ordered(mo, o38). ordered(mo, o39). ordered(mo, o40). ordered(mo, o41).
ordered(mo, o42). ordered(ada1, o43). ordered(dev, o44). ordered(dev, o45). ordered(dev, o46). ordered(dev, o47).
ordered(dev1, o48). ordered(dev1, o49). ordered(dev1, o50). ordered(dev1, o51). ordered(yara, o52).
ordered(flo, o53). ordered(flo, o54). ordered(flo, o55). ordered(ivy, o56). ordered(ivy, o57). ordered(pia, o58).
ordered(pia, o59). ordered(cy, o60). ordered(cy, o61). ordered(cy, o62). ordered(cy, o63). ordered(ned, o64).
ordered(ned, o65). ordered(ned, o66). ordered(jack, o67). ordered(jack, o68). ordered(jack, o69). ordered(zack, o70).
ordered(zack, o71). ordered(ella, o72). ordered(ella, o73). ordered(ella, o74). ordered(ella, o75).
ordered(ella, o76). ordered(iris, o77). ordered(ben1, o78). ordered(ben1, o79). ordered(kai, o80). ordered(kai, o81).
ordered(walt, o82). ordered(walt, o83). ordered(walt, o84). ordered(walt, o85). ordered(finn1, o86).
ordered(ada, o87). ordered(ada, o88). ordered(ada, o89). ordered(ada, o90). ordered(saul, o91). ordered(saul, o92).
ordered(saul, o93). ordered(saul, o94). ordered(saul, o95). ordered(ben, o96). ordered(ben, o97). ordered(ben, o98).
ordered(ben, o99). ordered(milo, o100). ordered(milo, o101). ordered(milo, o102). ordered(nora, o103).
ordered(nora, o104). ordered(nora, o105). ordered(nora, o106). ordered(nora, o107). ordered(gus, o108).
ordered(gus, o109). ordered(gus, o110). ordered(gus, o111). ordered(gus, o112). ordered(lena, o113).
ordered(lena, o114). ordered(lena, o115). ordered(lena, o116).
paid(o2). paid(o3). paid(o5). paid(o6). paid(o7). paid(o8). paid(o11). paid(o12). paid(o13). paid(o15). paid(o16).
paid(o17). paid(o18). paid(o19). paid(o20). paid(o21). paid(o22). paid(o23). paid(o24). paid(o25). paid(o26).
paid(o27). paid(o28). paid(o29). paid(o31). paid(o32). paid(o33). paid(o34). paid(o35). paid(o37). paid(o38).
paid(o39). paid(o40). paid(o42). paid(o44). paid(o45). paid(o46). paid(o47). paid(o48). paid(o49). paid(o54).
paid(o55). paid(o56). paid(o57). paid(o58). paid(o59). paid(o60). paid(o62). paid(o63). paid(o64). paid(o65).
paid(o66). paid(o67). paid(o68). paid(o69). paid(o71). paid(o72). paid(o74). paid(o75). paid(o76). paid(o77).
paid(o80). paid(o81). paid(o82). paid(o84). paid(o86). paid(o88). paid(o89). paid(o90). paid(o91). paid(o93).
paid(o94). paid(o96). paid(o97). paid(o98). paid(o99). paid(o101). paid(o103). paid(o104). paid(o105). paid(o106).
paid(o108). paid(o110). paid(o112). paid(o113). paid(o114). paid(o116).
price(o1, 60). price(o2, 90). price(o3, 10). price(o4, 20). price(o5, 50). price(o6, 30). price(o7, 70).
price(o8, 20). price(o9, 90). price(o10, 50). price(o11, 90). price(o12, 80). price(o13, 50). price(o14, 90).
price(o15, 90). price(o16, 40). price(o17, 30). price(o18, 10). price(o19, 60). price(o20, 10). price(o21, 30).
price(o22, 70). price(o23, 50). price(o24, 60). price(o25, 10). price(o26, 80). price(o27, 80). price(o28, 60).
price(o29, 20). price(o30, 80). price(o31, 30). price(o32, 80). price(o33, 40). price(o34, 80). price(o35, 20).
price(o36, 70). price(o37, 90). price(o38, 60). price(o39, 50). price(o40, 20). price(o41, 50). price(o42, 40).
price(o43, 90). price(o44, 60). price(o45, 10). price(o46, 90). price(o47, 20). price(o48, 90). price(o49, 20).
price(o50, 20). price(o51, 90). price(o52, 70). price(o53, 30). price(o54, 10). price(o55, 90). price(o56, 10).
price(o57, 10). price(o58, 30). price(o59, 20). price(o60, 80). price(o61, 90). price(o62, 20). price(o63, 20).
price(o64, 90). price(o65, 60). price(o66, 20). price(o67, 50). price(o68, 30). price(o69, 80). price(o70, 30).
price(o71, 70). price(o72, 80). price(o73, 30). price(o74, 30). price(o75, 70). price(o76, 20). price(o77, 20).
price(o78, 30). price(o79, 20). price(o80, 20). price(o81, 60). price(o82, 80). price(o83, 90). price(o84, 70).
price(o85, 70). price(o86, 80). price(o87, 80). price(o88, 70). price(o89, 10). price(o90, 10). price(o91, 10).
price(o92, 90). price(o93, 60). price(o94, 10). price(o95, 40). price(o96, 60). price(o97, 90). price(o98, 50).
price(o99, 80). price(o100, 40). price(o101, 80). price(o102, 60). price(o103, 50). price(o104, 20). price(o105, 50).
price(o106, 80). price(o107, 90). price(o108, 60). price(o109, 80). price(o110, 70). price(o111, 50).
price(o112, 70). price(o113, 50). price(o114, 50). price(o115, 40). price(o116, 20).
returned(o3). returned(o6). returned(o7). returned(o9). returned(o13). returned(o26). returned(o27). returned(o35).
returned(o37). returned(o38). returned(o46). returned(o51). returned(o53). returned(o63). returned(o68).
returned(o70). returned(o75). returned(o78). returned(o81). returned(o87). returned(o89). returned(o92).
returned(o97). returned(o98). returned(o100).
%! unseen examples
neg(vip(ivy)). neg(vip(kit)). neg(vip(kai)). neg(vip(finn)). neg(vip(ben1)). neg(vip(ada1)). neg(vip(zack)).
neg(vip(ella1)). neg(vip(bo)). neg(vip(cora1)). neg(vip(cora)). neg(vip(jo)). neg(vip(iris)). neg(vip(flo)).
neg(vip(hugo)). neg(vip(rosa)). neg(vip(amy)). neg(vip(omar)). neg(vip(finn1)). neg(vip(quinn)). neg(vip(hal)).
neg(vip(yara)). neg(vip(tina)). neg(vip(gia)). neg(vip(hugo1)). neg(vip(pia)). neg(vip(ed)).
pos(vip(walt)). pos(vip(vera)). pos(vip(ben)). pos(vip(uri)). pos(vip(gia1)). pos(vip(cy)). pos(vip(ned)).
pos(vip(ella)). pos(vip(saul)). pos(vip(lou)). pos(vip(dev1)). pos(vip(xena)). pos(vip(ada)). pos(vip(gus)).
pos(vip(dev)). pos(vip(di)). pos(vip(mo)). pos(vip(nora)). pos(vip(lena)). pos(vip(milo)). pos(vip(jack)).
