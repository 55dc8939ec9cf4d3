<?xml version="1.0" encoding="UTF-8"?>
<uscDoc xmlns="http://xml.house.gov/schemas/uslm/1.0" identifier="/us/usc/t98">
<meta><docNumber>98</docNumber><docPublicationName>Online@198-40</docPublicationName></meta>
<main><title identifier="/us/usc/t98"><num value="98">Title 98—</num><heading>LAMPS AND LIGHTHOUSES (FICTION)</heading>
<chapter identifier="/us/usc/t98/ch1"><num value="1">CHAPTER 1—</num><heading>LAMPS</heading>
<section identifier="/us/usc/t98/s7"><num value="7">§ 7.</num><heading> Lamps on the water</heading>
<content>A vessel on a pond (as defined in section 1 of title 99) shall carry a green lamp, except where section 8 of this title provides a light.</content>
<sourceCredit>(Pub. L. 191–2, § 7, Mar. 3, 2169, 283 Stat. 5.)</sourceCredit></section>
<section identifier="/us/usc/t98/s8"><num value="8">§ 8.</num><heading> Lighthouse keepers</heading>
<subsection identifier="/us/usc/t98/s8/a"><num value="a">(a)</num><heading> Duty</heading><content>Each keeper shall light the lamp at dusk, notwithstanding section 7 of this title or section 4 of title 99.</content></subsection>
<sourceCredit>(Pub. L. 191–2, § 8, Mar. 3, 2169, 283 Stat. 6.)</sourceCredit></section>
</chapter></title></main></uscDoc>
