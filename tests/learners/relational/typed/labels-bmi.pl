%! task
bmi(p1, 35). bmi(p2, 22). bmi(p3, 28). bmi(p4, 23). bmi(p5, 27). bmi(p6, 16). bmi(p7, 17). bmi(p8, 28). bmi(p9, 17).
bmi(p10, 17). bmi(p11, 16). bmi(p12, 28). bmi(p13, 27). bmi(p14, 16). bmi(p15, 22). bmi(p16, 27). bmi(p17, 16).
bmi(p18, 35). bmi(p19, 22). bmi(p20, 23). bmi(p21, 20). bmi(p22, 23). bmi(p23, 23). bmi(p24, 20). bmi(p25, 16).
bmi(p26, 28).
sex(p1, f). sex(p2, f). sex(p3, m). sex(p4, m). sex(p5, m). sex(p6, f). sex(p7, m). sex(p8, m). sex(p9, m).
sex(p10, m). sex(p11, f). sex(p12, f). sex(p13, m). sex(p14, f). sex(p15, f). sex(p16, m). sex(p17, m). sex(p18, f).
sex(p19, m). sex(p20, f). sex(p21, f). sex(p22, f). sex(p23, f). sex(p24, m). sex(p25, f). sex(p26, f).
pos(band(p7,under)). pos(band(p22,normal)). pos(band(p26,over)). pos(band(p16,over)). pos(band(p9,under)).
pos(band(p13,over)). pos(band(p14,under)). pos(band(p8,over)). pos(band(p23,normal)). pos(band(p5,over)).
pos(band(p3,over)). pos(band(p1,obese)). pos(band(p17,under)). pos(band(p12,over)). pos(band(p11,under)).
pos(band(p15,normal)). pos(band(p2,normal)). pos(band(p18,obese)). pos(band(p20,normal)). pos(band(p21,normal)).
pos(band(p25,under)). pos(band(p4,normal)). pos(band(p6,under)). pos(band(p19,normal)). pos(band(p24,normal)).
pos(band(p10,under)).
%! answer
band(X, L) :- bmi(X, B), ( B < 18.5 -> L = under ; B < 25 -> L = normal ; B < 30 -> L = over ; L = obese ).
%! unseen facts
bmi(p1, 28). bmi(p2, 17). bmi(p3, 20). bmi(p4, 35). bmi(p5, 16). bmi(p6, 35). bmi(p7, 28). bmi(p8, 35). bmi(p9, 20).
bmi(p10, 27). bmi(p11, 16). bmi(p12, 22). bmi(p13, 28). bmi(p14, 27). bmi(p15, 20). bmi(p16, 17). bmi(p17, 20).
bmi(p18, 32). bmi(p19, 28). bmi(p20, 32). bmi(p21, 23). bmi(p22, 20). bmi(p23, 17). bmi(p24, 28). bmi(p25, 17).
bmi(p26, 20). bmi(p27, 28). bmi(p28, 32). bmi(p29, 22). bmi(p30, 32). bmi(p31, 17). bmi(p32, 28). bmi(p33, 35).
bmi(p34, 32). bmi(p35, 23). bmi(p36, 28). bmi(p37, 22). bmi(p38, 28). bmi(p39, 35). bmi(p40, 17). bmi(p41, 20).
bmi(p42, 32). bmi(p43, 17). bmi(p44, 28). bmi(p45, 16). bmi(p46, 20). bmi(p47, 22). bmi(p48, 32). bmi(p49, 16).
bmi(p50, 22). bmi(p51, 27). bmi(p52, 17).
sex(p1, f). sex(p2, m). sex(p3, m). sex(p4, m). sex(p5, m). sex(p6, f). sex(p7, m). sex(p8, m). sex(p9, m).
sex(p10, f). sex(p11, f). sex(p12, m). sex(p13, f). sex(p14, m). sex(p15, m). sex(p16, f). sex(p17, f). sex(p18, m).
sex(p19, f). sex(p20, f). sex(p21, f). sex(p22, f). sex(p23, m). sex(p24, f). sex(p25, f). sex(p26, f). sex(p27, m).
sex(p28, f). sex(p29, f). sex(p30, m). sex(p31, f). sex(p32, m). sex(p33, f). sex(p34, m). sex(p35, m). sex(p36, f).
sex(p37, m). sex(p38, f). sex(p39, f). sex(p40, f). sex(p41, f). sex(p42, m). sex(p43, m). sex(p44, f). sex(p45, m).
sex(p46, m). sex(p47, f). sex(p48, f). sex(p49, f). sex(p50, f). sex(p51, f). sex(p52, f).
%! unseen examples
gives(band(p12,Out), Out, normal). gives(band(p31,Out), Out, under). gives(band(p11,Out), Out, under).
gives(band(p25,Out), Out, under). gives(band(p39,Out), Out, obese). gives(band(p45,Out), Out, under).
gives(band(p48,Out), Out, obese). gives(band(p15,Out), Out, normal). gives(band(p38,Out), Out, over).
gives(band(p44,Out), Out, over). gives(band(p4,Out), Out, obese). gives(band(p49,Out), Out, under).
gives(band(p9,Out), Out, normal). gives(band(p35,Out), Out, normal). gives(band(p46,Out), Out, normal).
gives(band(p18,Out), Out, obese). gives(band(p21,Out), Out, normal). gives(band(p36,Out), Out, over).
gives(band(p52,Out), Out, under). gives(band(p6,Out), Out, obese). gives(band(p47,Out), Out, normal).
gives(band(p19,Out), Out, over). gives(band(p7,Out), Out, over). gives(band(p51,Out), Out, over).
gives(band(p41,Out), Out, normal). gives(band(p16,Out), Out, under). gives(band(p50,Out), Out, normal).
gives(band(p24,Out), Out, over). gives(band(p26,Out), Out, normal). gives(band(p5,Out), Out, under).
gives(band(p33,Out), Out, obese). gives(band(p22,Out), Out, normal). gives(band(p10,Out), Out, over).
gives(band(p2,Out), Out, under). gives(band(p17,Out), Out, normal). gives(band(p3,Out), Out, normal).
gives(band(p42,Out), Out, obese). gives(band(p37,Out), Out, normal). gives(band(p14,Out), Out, over).
gives(band(p1,Out), Out, over).
