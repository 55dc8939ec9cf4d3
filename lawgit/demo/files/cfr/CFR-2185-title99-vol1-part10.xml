<?xml version="1.0"?>
<CFRGRANULE>
  <FDSYS>
    <CFRTITLE>99</CFRTITLE>
    <VOL>1</VOL>
    <DATE>2185-10-01</DATE>
    <ANCESTORS>
      <PARENT HEADING="Title 99" SEQ="1">Ponds (Fiction)</PARENT>
      <PARENT HEADING="CHAPTER I" SEQ="0">WARDEN OF PONDS</PARENT>
    </ANCESTORS>
  </FDSYS>
  <PART>
    <EAR>Pt. 10</EAR>
    <HD SOURCE="HED">PART 10—SKATING</HD>
    <AUTH>
      <HD SOURCE="HED">Authority:</HD>
      <P>99 U.S.C. 2, 3, and 4.</P>
    </AUTH>
    <SOURCE>
      <HD SOURCE="HED">Source:</HD>
      <P>233 FR 810, Jan. 12, 2168, unless otherwise noted.</P>
    </SOURCE>
    <SECTION>
      <SECTNO>§ 10.1</SECTNO>
      <SUBJECT>Definitions.</SUBJECT>
      <P>In this part:</P>
      <P><E T="03">Permit</E> means a permit that 99 U.S.C. 3(a) requires, issued under § 10.2.</P>
      <P><E T="03">Safe ice</E> means ice that:</P>
      <P>(1) Is 4 inches thick; and</P>
      <P>(2) Bears a goose.</P>
    </SECTION>
    <SECTION>
      <SECTNO>§ 10.2</SECTNO>
      <SUBJECT>Permits.</SUBJECT>
      <P>(a) <E T="03">Applying.</E> (1) A skater shall apply at the hut on the bank.</P>
      <P>(2) The Warden shall issue a permit if:</P>
      <P>(i) The ice is safe, as defined in § 10.1 of this part; and</P>
      <P>(ii) The skater pays the fee under paragraph (b) of this section.</P>
      <P>(b) <E T="03">Fee.</E> The fee is $4.</P>
    </SECTION>
    <SECTION>
      <SECTNO>§§ 10.3-10.9</SECTNO>
      <RESERVED>[Reserved]</RESERVED>
    </SECTION>
    <APPENDIX>
      <EAR>Pt. 10, App. A</EAR>
      <HD SOURCE="HED">Appendix A to Part 10—Flags</HD>
      <GPOTABLE COLS="2">
        <BOXHD><CHED H="1">Flag</CHED><CHED H="1">Meaning</CHED></BOXHD>
        <ROW><ENT>Green</ENT><ENT>Permits are issued under § 10.2(a)</ENT></ROW>
        <ROW><ENT>Red</ENT><ENT>Keep off</ENT></ROW>
      </GPOTABLE>
    </APPENDIX>
  </PART>
</CFRGRANULE>
