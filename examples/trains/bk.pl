% Trains in Popper's layout, after Michalski's puzzle: which ones go east?

has_car(train1, car1). has_car(train1, car2). has_car(train1, car3). has_car(train2, car4).
has_car(train2, car5). has_car(train2, car6). has_car(train3, car7). has_car(train3, car8).
has_car(train4, car9). has_car(train4, car10). has_car(train4, car11). has_car(train4, car12).
has_car(train5, car13). has_car(train5, car14). has_car(train5, car15). has_car(train5, car16).
has_car(train6, car17). has_car(train6, car18). has_car(train7, car19). has_car(train7, car20).
has_car(train7, car21). has_car(train8, car22). has_car(train8, car23). has_car(train9, car24).
has_car(train9, car25). has_car(train10, car26). has_car(train10, car27).
has_car(train10, car28). has_car(train11, car29). has_car(train11, car30).
has_car(train11, car31). has_car(train12, car32). has_car(train12, car33).
has_car(train12, car34). has_car(train13, car35). has_car(train13, car36).
has_car(train13, car37). has_car(train13, car38). has_car(train14, car39).
has_car(train14, car40). has_car(train14, car41). has_car(train15, car42).
has_car(train15, car43). has_car(train15, car44). has_car(train15, car45).
has_car(train16, car46). has_car(train16, car47). has_car(train17, car48).
has_car(train17, car49). has_car(train17, car50). has_car(train17, car51).
has_car(train18, car52). has_car(train18, car53). has_car(train18, car54).
has_car(train18, car55). has_car(train19, car56). has_car(train19, car57).
has_car(train20, car58). has_car(train20, car59). has_car(train20, car60).
has_car(train20, car61). has_car(train21, car62). has_car(train21, car63).
has_car(train21, car64). has_car(train21, car65). has_car(train22, car66).
has_car(train22, car67). has_car(train22, car68). has_car(train22, car69).
has_car(train23, car70). has_car(train23, car71). has_car(train23, car72).
has_car(train23, car73). has_car(train24, car74). has_car(train24, car75).
has_car(train24, car76). has_car(train24, car77).

short(car1). short(car2). short(car3). short(car4). short(car6). short(car7). short(car8).
short(car9). short(car10). short(car13). short(car15). short(car16). short(car19). short(car21).
short(car23). short(car24). short(car25). short(car27). short(car28). short(car31).
short(car32). short(car33). short(car35). short(car36). short(car38). short(car39).
short(car41). short(car42). short(car44). short(car45). short(car49). short(car50).
short(car51). short(car52). short(car53). short(car55). short(car57). short(car58).
short(car59). short(car60). short(car61). short(car63). short(car64). short(car67).
short(car73). short(car76). short(car77).

long(car5). long(car11). long(car12). long(car14). long(car17). long(car18). long(car20).
long(car22). long(car26). long(car29). long(car30). long(car34). long(car37). long(car40).
long(car43). long(car46). long(car47). long(car48). long(car54). long(car56). long(car62).
long(car65). long(car66). long(car68). long(car69). long(car70). long(car71). long(car72).
long(car74). long(car75).

open(car3). open(car4). open(car5). open(car10). open(car13). open(car18). open(car19).
open(car22). open(car23). open(car26). open(car27). open(car28). open(car29). open(car33).
open(car34). open(car35). open(car36). open(car39). open(car41). open(car45). open(car49).
open(car55). open(car56). open(car57). open(car58). open(car61). open(car62). open(car64).
open(car65). open(car66). open(car68). open(car69). open(car70). open(car71). open(car74).
open(car75). open(car76). open(car77).

closed(car1). closed(car2). closed(car6). closed(car7). closed(car8). closed(car9).
closed(car11). closed(car12). closed(car14). closed(car15). closed(car16). closed(car17).
closed(car20). closed(car21). closed(car24). closed(car25). closed(car30). closed(car31).
closed(car32). closed(car37). closed(car38). closed(car40). closed(car42). closed(car43).
closed(car44). closed(car46). closed(car47). closed(car48). closed(car50). closed(car51).
closed(car52). closed(car53). closed(car54). closed(car59). closed(car60). closed(car63).
closed(car67). closed(car72). closed(car73).

has_load(car1, load1). has_load(car2, load2). has_load(car3, load3). has_load(car4, load4).
has_load(car5, load5). has_load(car6, load6). has_load(car7, load7). has_load(car7, load8).
has_load(car8, load9). has_load(car9, load10). has_load(car10, load11). has_load(car11, load12).
has_load(car11, load13). has_load(car12, load14). has_load(car13, load15).
has_load(car13, load16). has_load(car14, load17). has_load(car14, load18).
has_load(car15, load19). has_load(car16, load20). has_load(car16, load21).
has_load(car17, load22). has_load(car17, load23). has_load(car18, load24).
has_load(car19, load25). has_load(car19, load26). has_load(car20, load27).
has_load(car20, load28). has_load(car21, load29). has_load(car21, load30).
has_load(car22, load31). has_load(car23, load32). has_load(car23, load33).
has_load(car24, load34). has_load(car24, load35). has_load(car25, load36).
has_load(car25, load37). has_load(car26, load38). has_load(car27, load39).
has_load(car28, load40). has_load(car28, load41). has_load(car29, load42).
has_load(car30, load43). has_load(car31, load44). has_load(car31, load45).
has_load(car32, load46). has_load(car32, load47). has_load(car33, load48).
has_load(car33, load49). has_load(car34, load50). has_load(car35, load51).
has_load(car35, load52). has_load(car36, load53). has_load(car36, load54).
has_load(car37, load55). has_load(car37, load56). has_load(car38, load57).
has_load(car38, load58). has_load(car39, load59). has_load(car40, load60).
has_load(car40, load61). has_load(car41, load62). has_load(car41, load63).
has_load(car42, load64). has_load(car43, load65). has_load(car44, load66).
has_load(car45, load67). has_load(car45, load68). has_load(car46, load69).
has_load(car47, load70). has_load(car47, load71). has_load(car48, load72).
has_load(car48, load73). has_load(car49, load74). has_load(car50, load75).
has_load(car51, load76). has_load(car51, load77). has_load(car52, load78).
has_load(car53, load79). has_load(car53, load80). has_load(car54, load81).
has_load(car54, load82). has_load(car55, load83). has_load(car56, load84).
has_load(car56, load85). has_load(car57, load86). has_load(car58, load87).
has_load(car58, load88). has_load(car59, load89). has_load(car60, load90).
has_load(car60, load91). has_load(car61, load92). has_load(car61, load93).
has_load(car62, load94). has_load(car63, load95). has_load(car64, load96).
has_load(car65, load97). has_load(car66, load98). has_load(car67, load99).
has_load(car68, load100). has_load(car69, load101). has_load(car69, load102).
has_load(car70, load103). has_load(car70, load104). has_load(car71, load105).
has_load(car71, load106). has_load(car72, load107). has_load(car73, load108).
has_load(car74, load109). has_load(car75, load110). has_load(car75, load111).
has_load(car76, load112). has_load(car76, load113). has_load(car77, load114).
has_load(car77, load115).

circle(load1). circle(load5). circle(load6). circle(load7). circle(load9). circle(load14).
circle(load18). circle(load20). circle(load29). circle(load38). circle(load41). circle(load46).
circle(load47). circle(load48). circle(load49). circle(load50). circle(load52). circle(load53).
circle(load56). circle(load61). circle(load62). circle(load68). circle(load69). circle(load70).
circle(load73). circle(load77). circle(load79). circle(load82). circle(load83). circle(load86).
circle(load87). circle(load88). circle(load96). circle(load98). circle(load99). circle(load104).
circle(load105). circle(load108). circle(load110). circle(load113).

triangle(load3). triangle(load11). triangle(load13). triangle(load16). triangle(load19).
triangle(load23). triangle(load24). triangle(load28). triangle(load31). triangle(load32).
triangle(load33). triangle(load35). triangle(load37). triangle(load42). triangle(load44).
triangle(load45). triangle(load55). triangle(load57). triangle(load58). triangle(load65).
triangle(load72). triangle(load74). triangle(load75). triangle(load78). triangle(load85).
triangle(load89). triangle(load91). triangle(load92). triangle(load97). triangle(load100).
triangle(load101). triangle(load106). triangle(load111). triangle(load112). triangle(load115).

square(load2). square(load4). square(load8). square(load10). square(load12). square(load15).
square(load17). square(load21). square(load22). square(load25). square(load26). square(load27).
square(load30). square(load34). square(load36). square(load39). square(load40). square(load43).
square(load51). square(load54). square(load59). square(load60). square(load63). square(load64).
square(load66). square(load67). square(load71). square(load76). square(load80). square(load81).
square(load84). square(load90). square(load93). square(load94). square(load95). square(load102).
square(load103). square(load107). square(load109). square(load114).
