%! task
city(flo, oslo). city(gus, oslo). city(tina, lima). city(ben, oslo). city(dev, oslo). city(pia, oslo).
city(kit, lima). city(ned, oslo). city(ada, oslo). city(finn, oslo). city(quinn, rome). city(zack, lima).
city(amy, lima). city(milo, oslo). city(ella, lima). city(hal, oslo). city(ivy, lima). city(vera, rome).
city(omar, rome). city(yara, lima). city(cy, rome). city(ed, oslo). city(rosa, rome). city(di, lima).
customer(flo). customer(gus). customer(tina). customer(ben). customer(dev). customer(pia). customer(kit).
customer(ned). customer(ada). customer(finn). customer(quinn). customer(zack). customer(amy). customer(milo).
customer(ella). customer(hal). customer(ivy). customer(vera). customer(omar). customer(yara). customer(cy).
customer(ed). customer(rosa). customer(di).
ordered(flo, o1). ordered(flo, o2). ordered(gus, o3). ordered(gus, o4). ordered(gus, o5). ordered(gus, o6).
ordered(gus, o7). ordered(tina, o8). ordered(tina, o9). ordered(tina, o10). ordered(ben, o11). ordered(ben, o12).
ordered(dev, o13). ordered(pia, o14). ordered(pia, o15). ordered(pia, o16). ordered(pia, o17). ordered(pia, o18).
ordered(kit, o19). ordered(kit, o20). ordered(ned, o21). ordered(ada, o22). ordered(finn, o23). ordered(finn, o24).
ordered(finn, o25). ordered(quinn, o26). ordered(zack, o27). ordered(amy, o28). ordered(amy, o29). ordered(amy, o30).
ordered(milo, o31). ordered(milo, o32). ordered(milo, o33). ordered(milo, o34). ordered(milo, o35).
ordered(ella, o36). ordered(hal, o37). ordered(hal, o38). ordered(ivy, o39). ordered(ivy, o40). ordered(vera, o41).
ordered(omar, o42). ordered(omar, o43). ordered(omar, o44). ordered(omar, o45). ordered(yara, o46). ordered(cy, o47).
ordered(cy, o48). ordered(ed, o49). ordered(ed, o50). ordered(ed, o51). ordered(rosa, o52). ordered(di, o53).
ordered(di, o54). ordered(di, o55). ordered(di, o56). ordered(di, o57).
paid(o1). paid(o2). paid(o3). paid(o4). paid(o5). paid(o6). paid(o7). paid(o8). paid(o9). paid(o10). paid(o12).
paid(o13). paid(o14). paid(o15). paid(o18). paid(o19). paid(o20). paid(o22). paid(o23). paid(o26). paid(o28).
paid(o32). paid(o34). paid(o35). paid(o37). paid(o38). paid(o39). paid(o40). paid(o42). paid(o43). paid(o44).
paid(o45). paid(o46). paid(o47). paid(o48). paid(o50). paid(o52). paid(o53). paid(o54). paid(o56). paid(o57).
price(o1, 10). price(o2, 70). price(o3, 90). price(o4, 10). price(o5, 10). price(o6, 10). price(o7, 60).
price(o8, 60). price(o9, 10). price(o10, 90). price(o11, 50). price(o12, 10). price(o13, 50). price(o14, 20).
price(o15, 20). price(o16, 70). price(o17, 60). price(o18, 70). price(o19, 40). price(o20, 30). price(o21, 30).
price(o22, 70). price(o23, 20). price(o24, 10). price(o25, 10). price(o26, 40). price(o27, 70). price(o28, 50).
price(o29, 70). price(o30, 40). price(o31, 10). price(o32, 20). price(o33, 50). price(o34, 70). price(o35, 50).
price(o36, 10). price(o37, 90). price(o38, 60). price(o39, 70). price(o40, 50). price(o41, 30). price(o42, 30).
price(o43, 80). price(o44, 40). price(o45, 70). price(o46, 30). price(o47, 40). price(o48, 30). price(o49, 60).
price(o50, 10). price(o51, 70). price(o52, 90). price(o53, 80). price(o54, 30). price(o55, 90). price(o56, 70).
price(o57, 70).
returned(o5). returned(o19). returned(o21). returned(o26). returned(o30). returned(o33). returned(o38).
returned(o39). returned(o41). returned(o49). returned(o55). returned(o56).
pos(owes(milo)). pos(owes(amy)). pos(owes(ella)). pos(owes(ben)). pos(owes(zack)). pos(owes(finn)). pos(owes(ed)).
pos(owes(pia)).
neg(owes(tina)). neg(owes(di)). neg(owes(quinn)). neg(owes(hal)). neg(owes(ada)). neg(owes(dev)). neg(owes(vera)).
neg(owes(rosa)). neg(owes(ivy)). neg(owes(ned)). neg(owes(omar)). neg(owes(flo)). neg(owes(yara)). neg(owes(kit)).
%! answer
owes(X) :- ordered(X, O), \+ paid(O), \+ returned(O).
%! unseen facts
city(ed, lima). city(ben1, lima). city(tina, lima). city(flo, oslo). city(uri, rome). city(jo, rome).
city(finn1, oslo). city(ella, oslo). city(kai, oslo). city(ella1, rome). city(cora1, rome). city(finn, lima).
city(hugo1, lima). city(jack, oslo). city(gia1, oslo). city(milo, rome). city(ivy, lima). city(zack, rome).
city(lena, rome). city(pia, oslo). city(gus, rome). city(iris, oslo). city(kit, rome). city(nora, oslo).
city(omar, oslo). city(quinn, lima). city(ned, lima). city(hal, rome). city(xena, oslo). city(ben, oslo).
city(gia, rome). city(di, rome). city(saul, rome). city(amy, rome). city(lou, rome). city(bo, lima).
city(vera, lima). city(mo, rome). city(dev, lima). city(hugo, rome). city(rosa, lima). city(walt, lima).
city(ada1, lima). city(ada, lima). city(yara, lima). city(dev1, lima). city(cora, rome). city(cy, rome).
customer(ed). customer(ben1). customer(tina). customer(flo). customer(uri). customer(jo). customer(finn1).
customer(ella). customer(kai). customer(ella1). customer(cora1). customer(finn). customer(hugo1). customer(jack).
customer(gia1). customer(milo). customer(ivy). customer(zack). customer(lena). customer(pia). customer(gus).
customer(iris). customer(kit). customer(nora). customer(omar). customer(quinn). customer(ned). customer(hal).
customer(xena). customer(ben). customer(gia). customer(di). customer(saul). customer(amy). customer(lou).
customer(bo). customer(vera). customer(mo). customer(dev). customer(hugo). customer(rosa). customer(walt).
customer(ada1). customer(ada). customer(yara). customer(dev1). customer(cora). customer(cy).
ordered(ed, o1). ordered(ed, o2). ordered(ben1, o3). ordered(tina, o4). ordered(tina, o5). ordered(flo, o6).
ordered(flo, o7). ordered(flo, o8). ordered(uri, o9). ordered(uri, o10). ordered(uri, o11). ordered(uri, o12).
ordered(uri, o13). ordered(jo, o14). ordered(finn1, o15). ordered(ella, o16). ordered(ella, o17). ordered(ella, o18).
ordered(ella, o19). ordered(kai, o20). ordered(ella1, o21). ordered(cora1, o22). ordered(finn, o23).
ordered(hugo1, o24). ordered(jack, o25). ordered(jack, o26). ordered(jack, o27). ordered(jack, o28).
ordered(jack, o29). ordered(gia1, o30). ordered(gia1, o31). ordered(gia1, o32). ordered(milo, o33).
ordered(ivy, o34). ordered(zack, o35). ordered(lena, o36). ordered(lena, o37). ordered(lena, o38).
ordered(lena, o39). ordered(lena, o40). ordered(pia, o41). ordered(gus, o42). ordered(gus, o43). ordered(gus, o44).
ordered(kit, o45). ordered(kit, o46). ordered(kit, o47). ordered(kit, o48). ordered(nora, o49). ordered(nora, o50).
ordered(omar, o51). ordered(omar, o52). ordered(omar, o53). ordered(quinn, o54). ordered(quinn, o55).
ordered(quinn, o56). ordered(quinn, o57). ordered(quinn, o58). ordered(ned, o59). ordered(ned, o60).
ordered(ned, o61). ordered(ned, o62). ordered(hal, o63). ordered(hal, o64). ordered(hal, o65). ordered(hal, o66).
ordered(hal, o67). ordered(xena, o68). ordered(xena, o69). ordered(ben, o70). ordered(ben, o71). ordered(di, o72).
ordered(di, o73). ordered(saul, o74). ordered(amy, o75). ordered(amy, o76). ordered(amy, o77). ordered(amy, o78).
ordered(amy, o79). ordered(lou, o80). ordered(lou, o81). ordered(bo, o82). ordered(vera, o83). ordered(mo, o84).
ordered(dev, o85). ordered(dev, o86). ordered(dev, o87). ordered(dev, o88). ordered(hugo, o89). ordered(hugo, o90).
ordered(walt, o91). ordered(walt, o92). ordered(walt, o93). ordered(ada, o94). ordered(dev1, o95).
ordered(dev1, o96). ordered(dev1, o97). ordered(dev1, o98). ordered(dev1, o99). ordered(cora, o100).
ordered(cy, o101). ordered(cy, o102). ordered(cy, o103).
paid(o1). paid(o2). paid(o3). paid(o4). paid(o5). paid(o6). paid(o8). paid(o10). paid(o11). paid(o15). paid(o16).
paid(o17). paid(o20). paid(o21). paid(o22). paid(o23). paid(o26). paid(o27). paid(o29). paid(o30). paid(o32).
paid(o33). paid(o34). paid(o35). paid(o36). paid(o38). paid(o39). paid(o41). paid(o42). paid(o43). paid(o44).
paid(o45). paid(o46). paid(o47). paid(o48). paid(o50). paid(o51). paid(o52). paid(o54). paid(o55). paid(o56).
paid(o58). paid(o60). paid(o61). paid(o62). paid(o63). paid(o64). paid(o66). paid(o68). paid(o69). paid(o70).
paid(o74). paid(o78). paid(o79). paid(o80). paid(o81). paid(o82). paid(o86). paid(o87). paid(o88). paid(o89).
paid(o90). paid(o91). paid(o92). paid(o94). paid(o95). paid(o97). paid(o98). paid(o99). paid(o100). paid(o101).
paid(o102).
price(o1, 70). price(o2, 90). price(o3, 10). price(o4, 60). price(o5, 20). price(o6, 80). price(o7, 20).
price(o8, 90). price(o9, 90). price(o10, 70). price(o11, 50). price(o12, 70). price(o13, 50). price(o14, 70).
price(o15, 50). price(o16, 80). price(o17, 10). price(o18, 20). price(o19, 70). price(o20, 90). price(o21, 30).
price(o22, 20). price(o23, 30). price(o24, 50). price(o25, 10). price(o26, 20). price(o27, 50). price(o28, 90).
price(o29, 90). price(o30, 50). price(o31, 30). price(o32, 80). price(o33, 90). price(o34, 80). price(o35, 50).
price(o36, 80). price(o37, 70). price(o38, 20). price(o39, 60). price(o40, 70). price(o41, 70). price(o42, 40).
price(o43, 40). price(o44, 60). price(o45, 70). price(o46, 30). price(o47, 60). price(o48, 40). price(o49, 70).
price(o50, 60). price(o51, 70). price(o52, 50). price(o53, 80). price(o54, 10). price(o55, 20). price(o56, 90).
price(o57, 40). price(o58, 80). price(o59, 40). price(o60, 30). price(o61, 50). price(o62, 80). price(o63, 10).
price(o64, 10). price(o65, 70). price(o66, 70). price(o67, 30). price(o68, 30). price(o69, 90). price(o70, 40).
price(o71, 20). price(o72, 20). price(o73, 60). price(o74, 90). price(o75, 90). price(o76, 40). price(o77, 60).
price(o78, 10). price(o79, 80). price(o80, 50). price(o81, 50). price(o82, 60). price(o83, 30). price(o84, 40).
price(o85, 50). price(o86, 90). price(o87, 30). price(o88, 50). price(o89, 30). price(o90, 10). price(o91, 20).
price(o92, 70). price(o93, 90). price(o94, 50). price(o95, 40). price(o96, 70). price(o97, 50). price(o98, 60).
price(o99, 10). price(o100, 70). price(o101, 20). price(o102, 40). price(o103, 90).
returned(o7). returned(o12). returned(o13). returned(o14). returned(o20). returned(o26). returned(o27).
returned(o30). returned(o41). returned(o48). returned(o52). returned(o56). returned(o57). returned(o58).
returned(o60). returned(o63). returned(o64). returned(o72). returned(o74). returned(o76). returned(o78).
returned(o85). returned(o87). returned(o88). returned(o93). returned(o102). returned(o103).
%! unseen examples
neg(owes(saul)). neg(owes(ivy)). neg(owes(ada1)). neg(owes(kit)). neg(owes(flo)). neg(owes(kai)). neg(owes(xena)).
neg(owes(ben1)). neg(owes(yara)). neg(owes(finn1)). neg(owes(zack)). neg(owes(milo)). neg(owes(lou)). neg(owes(jo)).
neg(owes(gus)). neg(owes(gia)). neg(owes(iris)). neg(owes(dev)). neg(owes(cora1)). neg(owes(pia)). neg(owes(bo)).
neg(owes(ada)). neg(owes(ella1)). neg(owes(ed)). neg(owes(cora)). neg(owes(rosa)). neg(owes(quinn)). neg(owes(finn)).
neg(owes(cy)). neg(owes(hugo)). neg(owes(tina)). neg(owes(walt)).
pos(owes(mo)). pos(owes(dev1)). pos(owes(nora)). pos(owes(uri)). pos(owes(hugo1)). pos(owes(gia1)). pos(owes(jack)).
pos(owes(omar)). pos(owes(di)). pos(owes(vera)). pos(owes(ned)). pos(owes(lena)). pos(owes(amy)). pos(owes(ella)).
pos(owes(hal)). pos(owes(ben)).
