%! task
contains(dish0, milk). contains(dish0, plum). contains(dish0, leek). contains(dish1, milk). contains(dish2, kale).
contains(dish3, milk). contains(dish3, kale). contains(dish3, egg). contains(dish4, corn). contains(dish4, kale).
contains(dish4, milk). contains(dish5, leek). contains(dish5, bean). contains(dish5, egg). contains(dish6, ham).
contains(dish6, kale). contains(dish7, leek). contains(dish7, kale). contains(dish8, egg). contains(dish8, kale).
contains(dish9, bean). contains(dish10, ham). contains(dish10, plum). contains(dish10, milk). contains(dish11, kale).
contains(dish11, egg). contains(dish11, rice). contains(dish12, ham). contains(dish12, kale). contains(dish12, bean).
contains(dish13, ham). contains(dish14, rice). contains(dish15, milk). contains(dish15, rice). contains(dish15, ham).
contains(dish16, milk). contains(dish16, egg). contains(dish17, kale). contains(dish17, corn).
contains(dish18, milk). contains(dish18, ham). contains(dish18, corn). contains(dish19, bean).
contains(dish19, kale). contains(dish20, kale). contains(dish20, leek). contains(dish20, corn).
contains(dish21, leek).
dish(dish0). dish(dish1). dish(dish2). dish(dish3). dish(dish4). dish(dish5). dish(dish6). dish(dish7). dish(dish8).
dish(dish9). dish(dish10). dish(dish11). dish(dish12). dish(dish13). dish(dish14). dish(dish15). dish(dish16).
dish(dish17). dish(dish18). dish(dish19). dish(dish20). dish(dish21).
source(egg, animal). source(milk, animal). source(ham, animal). source(rice, plant). source(bean, plant).
source(leek, plant). source(corn, plant). source(plum, plant). source(kale, plant).
pos(vegan(dish7)). pos(vegan(dish2)). pos(vegan(dish20)). pos(vegan(dish9)). pos(vegan(dish21)). pos(vegan(dish19)).
pos(vegan(dish14)). pos(vegan(dish17)).
neg(vegan(dish10)). neg(vegan(dish4)). neg(vegan(dish16)). neg(vegan(dish0)). neg(vegan(dish11)). neg(vegan(dish3)).
neg(vegan(dish5)). neg(vegan(dish15)). neg(vegan(dish13)). neg(vegan(dish18)). neg(vegan(dish8)). neg(vegan(dish6)).
%! answer
vegan(X) :- dish(X), \+ (contains(X, I), source(I, animal)).
%! unseen facts
contains(dish0, plum). contains(dish0, ham). contains(dish0, leek). contains(dish1, milk). contains(dish1, rice).
contains(dish2, kale). contains(dish2, corn). contains(dish2, ham). contains(dish3, leek). contains(dish3, bean).
contains(dish4, plum). contains(dish4, rice). contains(dish5, rice). contains(dish5, plum). contains(dish5, leek).
contains(dish6, kale). contains(dish6, egg). contains(dish6, leek). contains(dish7, bean). contains(dish7, egg).
contains(dish7, ham). contains(dish8, kale). contains(dish9, corn). contains(dish9, egg). contains(dish9, ham).
contains(dish10, kale). contains(dish10, bean). contains(dish11, egg). contains(dish11, bean).
contains(dish11, milk). contains(dish12, bean). contains(dish12, milk). contains(dish13, rice).
contains(dish13, milk). contains(dish14, plum). contains(dish14, rice). contains(dish14, kale).
contains(dish15, ham). contains(dish15, rice). contains(dish16, bean). contains(dish17, bean). contains(dish17, ham).
contains(dish18, egg). contains(dish19, milk). contains(dish19, plum). contains(dish19, egg). contains(dish20, plum).
contains(dish20, leek). contains(dish21, ham). contains(dish21, rice). contains(dish22, corn). contains(dish23, egg).
contains(dish23, milk). contains(dish24, kale). contains(dish25, leek). contains(dish25, corn).
contains(dish26, corn). contains(dish26, bean). contains(dish27, ham). contains(dish28, rice).
contains(dish29, rice). contains(dish30, leek). contains(dish30, ham). contains(dish30, milk).
contains(dish31, corn). contains(dish31, bean). contains(dish31, kale). contains(dish32, corn).
contains(dish32, plum). contains(dish32, milk). contains(dish33, kale). contains(dish34, ham).
contains(dish35, bean). contains(dish36, ham). contains(dish36, corn). contains(dish36, bean). contains(dish37, egg).
contains(dish37, ham). contains(dish37, corn). contains(dish38, kale). contains(dish38, bean).
contains(dish38, leek). contains(dish39, corn). contains(dish39, egg). contains(dish39, ham). contains(dish40, plum).
contains(dish40, leek). contains(dish40, rice). contains(dish41, leek). contains(dish42, corn).
contains(dish43, rice). contains(dish43, kale). contains(dish43, plum).
dish(dish0). dish(dish1). dish(dish2). dish(dish3). dish(dish4). dish(dish5). dish(dish6). dish(dish7). dish(dish8).
dish(dish9). dish(dish10). dish(dish11). dish(dish12). dish(dish13). dish(dish14). dish(dish15). dish(dish16).
dish(dish17). dish(dish18). dish(dish19). dish(dish20). dish(dish21). dish(dish22). dish(dish23). dish(dish24).
dish(dish25). dish(dish26). dish(dish27). dish(dish28). dish(dish29). dish(dish30). dish(dish31). dish(dish32).
dish(dish33). dish(dish34). dish(dish35). dish(dish36). dish(dish37). dish(dish38). dish(dish39). dish(dish40).
dish(dish41). dish(dish42). dish(dish43).
source(egg, animal). source(milk, animal). source(ham, animal). source(rice, plant). source(bean, plant).
source(leek, plant). source(corn, plant). source(plum, plant). source(kale, plant).
%! unseen examples
neg(vegan(dish27)). neg(vegan(dish2)). neg(vegan(dish19)). neg(vegan(dish9)). neg(vegan(dish15)). neg(vegan(dish36)).
neg(vegan(dish7)). neg(vegan(dish1)). neg(vegan(dish12)). neg(vegan(dish17)). neg(vegan(dish23)). neg(vegan(dish32)).
neg(vegan(dish21)). neg(vegan(dish11)). neg(vegan(dish39)). neg(vegan(dish37)). neg(vegan(dish18)).
neg(vegan(dish6)). neg(vegan(dish0)). neg(vegan(dish30)). neg(vegan(dish34)). neg(vegan(dish13)).
pos(vegan(dish42)). pos(vegan(dish38)). pos(vegan(dish41)). pos(vegan(dish16)). pos(vegan(dish40)).
pos(vegan(dish14)). pos(vegan(dish33)). pos(vegan(dish28)). pos(vegan(dish29)). pos(vegan(dish4)). pos(vegan(dish3)).
pos(vegan(dish31)). pos(vegan(dish5)). pos(vegan(dish24)). pos(vegan(dish22)). pos(vegan(dish43)).
pos(vegan(dish35)). pos(vegan(dish8)). pos(vegan(dish25)). pos(vegan(dish20)). pos(vegan(dish10)).
pos(vegan(dish26)).
