%! task
fragile(parcel3). fragile(parcel4). fragile(parcel5). fragile(parcel6). fragile(parcel8). fragile(parcel10).
fragile(parcel13). fragile(parcel14). fragile(parcel15). fragile(parcel17). fragile(parcel18). fragile(parcel21).
fragile(parcel22). fragile(parcel25). fragile(parcel30).
kg(parcel1, 20). kg(parcel2, 2). kg(parcel3, 20). kg(parcel4, 2). kg(parcel5, 20). kg(parcel6, 8). kg(parcel7, 8).
kg(parcel8, 3). kg(parcel9, 1). kg(parcel10, 20). kg(parcel11, 12). kg(parcel12, 3). kg(parcel13, 12).
kg(parcel14, 1). kg(parcel15, 12). kg(parcel16, 2). kg(parcel17, 2). kg(parcel18, 1). kg(parcel19, 1).
kg(parcel20, 1). kg(parcel21, 12). kg(parcel22, 1). kg(parcel23, 12). kg(parcel24, 3). kg(parcel25, 2).
kg(parcel26, 12). kg(parcel27, 1). kg(parcel28, 3). kg(parcel29, 2). kg(parcel30, 8).
zone(parcel1, abroad). zone(parcel2, local). zone(parcel3, local). zone(parcel4, local). zone(parcel5, abroad).
zone(parcel6, local). zone(parcel7, local). zone(parcel8, abroad). zone(parcel9, local). zone(parcel10, local).
zone(parcel11, abroad). zone(parcel12, local). zone(parcel13, local). zone(parcel14, abroad). zone(parcel15, abroad).
zone(parcel16, local). zone(parcel17, local). zone(parcel18, abroad). zone(parcel19, local). zone(parcel20, abroad).
zone(parcel21, abroad). zone(parcel22, abroad). zone(parcel23, abroad). zone(parcel24, local). zone(parcel25, local).
zone(parcel26, abroad). zone(parcel27, local). zone(parcel28, abroad). zone(parcel29, abroad).
zone(parcel30, abroad).
pos(carrier(parcel27,bike)). pos(carrier(parcel30,air)). pos(carrier(parcel12,bike)). pos(carrier(parcel16,bike)).
pos(carrier(parcel7,van)). pos(carrier(parcel11,air)). pos(carrier(parcel22,air)). pos(carrier(parcel20,air)).
pos(carrier(parcel26,air)). pos(carrier(parcel6,van)). pos(carrier(parcel15,air)). pos(carrier(parcel10,van)).
pos(carrier(parcel21,air)). pos(carrier(parcel14,air)). pos(carrier(parcel17,bike)). pos(carrier(parcel9,bike)).
pos(carrier(parcel4,bike)). pos(carrier(parcel29,air)). pos(carrier(parcel18,air)). pos(carrier(parcel13,van)).
pos(carrier(parcel3,van)). pos(carrier(parcel5,air)). pos(carrier(parcel19,bike)). pos(carrier(parcel24,bike)).
pos(carrier(parcel1,air)). pos(carrier(parcel2,bike)). pos(carrier(parcel23,air)). pos(carrier(parcel25,bike)).
pos(carrier(parcel8,air)). pos(carrier(parcel28,air)).
%! answer
carrier(X, C) :- kg(X, K), ( zone(X, abroad) -> C = air ; K > 5 -> C = van ; C = bike ).
%! unseen facts
fragile(parcel1). fragile(parcel3). fragile(parcel6). fragile(parcel7). fragile(parcel10). fragile(parcel11).
fragile(parcel13). fragile(parcel16). fragile(parcel17). fragile(parcel18). fragile(parcel19). fragile(parcel21).
fragile(parcel22). fragile(parcel23). fragile(parcel25). fragile(parcel26). fragile(parcel28). fragile(parcel29).
fragile(parcel30). fragile(parcel31). fragile(parcel32). fragile(parcel33). fragile(parcel36). fragile(parcel37).
fragile(parcel38). fragile(parcel39). fragile(parcel40). fragile(parcel48). fragile(parcel49). fragile(parcel50).
fragile(parcel58). fragile(parcel59). fragile(parcel60).
kg(parcel1, 3). kg(parcel2, 1). kg(parcel3, 12). kg(parcel4, 20). kg(parcel5, 12). kg(parcel6, 1). kg(parcel7, 1).
kg(parcel8, 8). kg(parcel9, 1). kg(parcel10, 3). kg(parcel11, 3). kg(parcel12, 1). kg(parcel13, 3). kg(parcel14, 20).
kg(parcel15, 8). kg(parcel16, 8). kg(parcel17, 20). kg(parcel18, 1). kg(parcel19, 20). kg(parcel20, 12).
kg(parcel21, 3). kg(parcel22, 2). kg(parcel23, 20). kg(parcel24, 8). kg(parcel25, 2). kg(parcel26, 20).
kg(parcel27, 1). kg(parcel28, 2). kg(parcel29, 1). kg(parcel30, 2). kg(parcel31, 12). kg(parcel32, 8).
kg(parcel33, 20). kg(parcel34, 12). kg(parcel35, 2). kg(parcel36, 2). kg(parcel37, 20). kg(parcel38, 3).
kg(parcel39, 2). kg(parcel40, 8). kg(parcel41, 8). kg(parcel42, 3). kg(parcel43, 8). kg(parcel44, 8).
kg(parcel45, 2). kg(parcel46, 2). kg(parcel47, 3). kg(parcel48, 3). kg(parcel49, 3). kg(parcel50, 12).
kg(parcel51, 3). kg(parcel52, 12). kg(parcel53, 12). kg(parcel54, 12). kg(parcel55, 2). kg(parcel56, 20).
kg(parcel57, 8). kg(parcel58, 20). kg(parcel59, 3). kg(parcel60, 2).
zone(parcel1, local). zone(parcel2, local). zone(parcel3, abroad). zone(parcel4, local). zone(parcel5, abroad).
zone(parcel6, local). zone(parcel7, local). zone(parcel8, local). zone(parcel9, local). zone(parcel10, abroad).
zone(parcel11, abroad). zone(parcel12, abroad). zone(parcel13, local). zone(parcel14, local). zone(parcel15, local).
zone(parcel16, local). zone(parcel17, abroad). zone(parcel18, abroad). zone(parcel19, local). zone(parcel20, local).
zone(parcel21, local). zone(parcel22, local). zone(parcel23, local). zone(parcel24, local). zone(parcel25, local).
zone(parcel26, local). zone(parcel27, abroad). zone(parcel28, local). zone(parcel29, abroad). zone(parcel30, abroad).
zone(parcel31, local). zone(parcel32, local). zone(parcel33, abroad). zone(parcel34, abroad). zone(parcel35, local).
zone(parcel36, abroad). zone(parcel37, abroad). zone(parcel38, local). zone(parcel39, local). zone(parcel40, local).
zone(parcel41, local). zone(parcel42, abroad). zone(parcel43, local). zone(parcel44, abroad). zone(parcel45, local).
zone(parcel46, abroad). zone(parcel47, abroad). zone(parcel48, local). zone(parcel49, abroad).
zone(parcel50, abroad). zone(parcel51, local). zone(parcel52, local). zone(parcel53, local). zone(parcel54, local).
zone(parcel55, local). zone(parcel56, local). zone(parcel57, local). zone(parcel58, local). zone(parcel59, abroad).
zone(parcel60, local).
%! unseen examples
gives(carrier(parcel25,Out), Out, bike). gives(carrier(parcel24,Out), Out, van).
gives(carrier(parcel15,Out), Out, van). gives(carrier(parcel21,Out), Out, bike).
gives(carrier(parcel20,Out), Out, van). gives(carrier(parcel29,Out), Out, air).
gives(carrier(parcel10,Out), Out, air). gives(carrier(parcel1,Out), Out, bike).
gives(carrier(parcel23,Out), Out, van). gives(carrier(parcel22,Out), Out, bike).
gives(carrier(parcel31,Out), Out, van). gives(carrier(parcel26,Out), Out, van).
gives(carrier(parcel51,Out), Out, bike). gives(carrier(parcel13,Out), Out, bike).
gives(carrier(parcel54,Out), Out, van). gives(carrier(parcel30,Out), Out, air).
gives(carrier(parcel50,Out), Out, air). gives(carrier(parcel16,Out), Out, van).
gives(carrier(parcel53,Out), Out, van). gives(carrier(parcel39,Out), Out, bike).
gives(carrier(parcel52,Out), Out, van). gives(carrier(parcel57,Out), Out, van).
gives(carrier(parcel49,Out), Out, air). gives(carrier(parcel11,Out), Out, air).
gives(carrier(parcel33,Out), Out, air). gives(carrier(parcel60,Out), Out, bike).
gives(carrier(parcel40,Out), Out, van). gives(carrier(parcel42,Out), Out, air).
gives(carrier(parcel27,Out), Out, air). gives(carrier(parcel37,Out), Out, air).
gives(carrier(parcel36,Out), Out, air). gives(carrier(parcel5,Out), Out, air).
gives(carrier(parcel38,Out), Out, bike). gives(carrier(parcel46,Out), Out, air).
gives(carrier(parcel14,Out), Out, van). gives(carrier(parcel6,Out), Out, bike).
gives(carrier(parcel41,Out), Out, van). gives(carrier(parcel48,Out), Out, bike).
gives(carrier(parcel2,Out), Out, bike). gives(carrier(parcel43,Out), Out, van).
