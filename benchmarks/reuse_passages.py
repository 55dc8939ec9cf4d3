"""Invented letterheads, footers and form letters, for reuse_boilerplate.py."""

# Those that the rules were written and corrected on.
DEVELOPED = {
    "phone": ("end", "Sent from my iPhone"),
    "subject": ("start", "Re: Comments on the Proposed Rule, Docket ID No. LHS-2099-0001"),
    "title": (
        "start",
        "RE: Strengthening Transparency in Regulatory Science (EPA-HQ-OA-2018-0259)",
    ),
    "address": (
        "start",
        "Gull Point Mariners Association\n12 Harbor Road, Suite 4\nGull Point, ME 04000\n"
        "www.example.org\n\nMarch {n}, 2099",
    ),
    "platform": (
        "end",
        "-- This comment was submitted through the Civic Lantern platform on behalf of the signer. "
        "Please direct replies to the signer, not to us.",
    ),
    "motto": (
        "end",
        "Founded by three keepers in a boathouse, the Lantern League has brought neighbors "
        "together along this coast for over fifty years.",
    ),
    "disclaimer": (
        "end",
        "CONFIDENTIALITY NOTICE: This message and any files sent with it are confidential and may "
        "be protected by legal privilege. They are meant only for the person or office to whom "
        "they are addressed. If you are not the intended recipient, you must not read, copy, "
        "forward or rely on them. Please tell the sender at once and delete every copy from your "
        "system. The views expressed are those of the writer alone and do not bind the firm. "
        "Although we check outgoing mail for viruses, we accept no liability for any loss or "
        "damage that may arise from its use.",
    ),
    "app": ("end", "Get Outlook for Android"),
    "stamp": ("start", "[Received by the Docket Office on 4/{n}/2099, item {n}]"),
    "agency": (
        "start",
        "Before the Federal Lighthouse Commission, Washington, D.C. In the Matter of Aids to "
        "Navigation, WC Docket No. 99-108",
    ),
    "external": (
        "start",
        "CAUTION: This email originated from outside of the organization. Do not click links or "
        "open attachments unless you recognize the sender and know the content is safe.",
    ),
    "opening": (
        "start",
        "To the Secretary: Please accept the remarks below on the pending notice.",
    ),
    "quotation": ("end", "“A smooth sea never made a skilled sailor.” (Proverb)"),
    "petition": (
        "end",
        "Signed online at voices.example.org, a free service that helps people reach their "
        "government. Voices does not edit or endorse what its users write.",
    ),
    "spanish": (
        "end",
        "Este mensaje es confidencial y se dirige solo a su destinatario. Si lo ha recibido por "
        "error, avise al remitente y elimínelo.",
    ),
    "records": (
        "end",
        "Under state law, correspondence with this office is a public record and may be released "
        "to anyone who asks for it. If you do not want your address disclosed, contact us by "
        "telephone instead. Nothing written here creates a contract, waives a right or states the "
        "official position of the county, its board or its employees. Copies are retained for "
        "seven years under the county's schedule. Persons with disabilities who need another "
        "format should call the clerk's office during business hours. The county is an equal "
        "opportunity employer and provider. Translation is available on request at no charge to "
        "the resident.",
    ),
    "mobile": ("end", "Sent with Lantern Mail for tablets"),
    "memo": (
        "start",
        "TO: Regulations Division\nSUBJECT: Public input, file 2099-{n}\nDATE: 5/{n}/2099",
    ),
    "firm": ("start", "OAKUM & TARR LLP | Attorneys at Law | 400 Wharf Street | Tel. 555-0100"),
    "intake": (
        "start",
        "The following was received through the agency's web form and is shown as typed.",
    ),
    "green": ("end", "Please think of the environment before you print this page."),
    "union": (
        "end",
        "The Harbor Workers Guild represents 40,000 pilots, deckhands and dock crews in eleven "
        "states. It is governed by its members and takes no government money. Learn more at "
        "guild.example.org.",
    ),
    "verse": ("end", "Fair winds and following seas to all who sail tonight."),
    "signer": (
        "end",
        "This letter was sent by {name} using Beacon Advocacy, which is not its author.",
    ),
    "legal": (
        "end",
        "IMPORTANT: The information above is provided for the use of the agency only and may "
        "include material that is proprietary or exempt from release under applicable law. Any "
        "review, retransmission or other use by anyone else is unauthorized and may be unlawful. "
        "If it has reached you by mistake, kindly let us know by return mail and erase it together "
        "with all attachments. Electronic mail cannot be guaranteed to be timely, secure or free "
        "of errors. No attorney-client relationship is formed by it, and nothing in it is offered "
        "as tax or legal advice. The company monitors all traffic on its networks.",
    ),
    "voice": ("end", "Dictated on a phone; excuse any typos."),
    "caption": ("start", "Public Comment on Notice of Proposed Rulemaking, 84 FR 5280{n}"),
    "council": (
        "start",
        "CITY OF GULL POINT\nOffice of the Harbor Master\nP.O. Box 77 • (207) 555-0142\n\n"
        "Via Regulations.gov",
    ),
    "forwarded": (
        "start",
        "---------- Forwarded message ----------\nFrom: {name}\nDate: Tue, Jun {n}, 2099\n"
        "Subject: My comment",
    ),
    "slogan": ("end", "Lantern League: lighting the way home since 1974."),
    "tool": (
        "end",
        "You are receiving this because a constituent used the Speak Up tool to reach you. To "
        "change how these are delivered, visit speakup.example.org/officials.",
    ),
    "personal": (
        "end",
        "I am writing in my personal capacity. Affiliations are listed for identification only, "
        "and my employer has neither reviewed nor approved what I say here.",
    ),
    "land": (
        "end",
        "Our campus stands on the ancestral homeland of the coastal nations. We honor their "
        "elders, past and present, and their long care for these waters.",
    ),
    "health": (
        "end",
        "This transmission may contain protected health information, which federal and state law "
        "safeguard. It is furnished solely to the individual or entity named above. An authorized "
        "reader may not pass it to any other party unless the law requires it, and is obliged to "
        "destroy it once its stated purpose has been met. If you are not that reader, be advised "
        "that any action taken in reliance on these documents is strictly forbidden. Call our "
        "privacy officer without delay to arrange for their return. Failure to keep them secure "
        "could subject you to civil and criminal penalties. Thank you for your cooperation.",
    ),
}

# Those written after the rules were fixed, and not used to change them.
UNSEEN = {
    "fax": ("start", "FAX COVER, page 1 of {n}. Attention: Rules Docket Clerk"),
    "portal": ("end", "Comment ID {n}-77, logged by the Open Harbor public portal."),
    "school": (
        "start",
        "Northern Maritime College, Department of Navigation\n9 Campus Drive, Gull Point, Maine",
    ),
    "charity": (
        "end",
        "Friends of the Light is a registered charity run by volunteers. Gifts are tax deductible "
        "to the extent the law allows.",
    ),
    "proverb": ("end", "Whoever plants a tree has faith in tomorrow. Have a blessed day!"),
    "bank": (
        "end",
        "Harbor Savings and its subsidiaries take no position on the matters discussed above. "
        "Employees who write to government bodies do so as private citizens and on their own time. "
        "Nothing in this e-mail is an offer to lend, a solicitation to buy or sell any security, "
        "or a commitment of any kind. Deposits are insured up to the legal limit; investment "
        "products are not insured and may lose value. We will never ask for your password or "
        "account number in writing. If you suspect fraud, please call the number on the back of "
        "your card at any hour of the day.",
    ),
}

LETTERS = [
    "I am writing to urge the Lighthouse Service to keep the lamp at Gull Point burning. Fishing "
    "crews depend on that light when the fog rolls in over the outer shoals. Satellite charts are "
    "no substitute for a beacon that a tired skipper can see. Please withdraw the proposed rule.",
    "Re: Docket ID LHS-2099-0001\nDear Commissioner:\nThank you for the opportunity to comment. "
    "Manned towers cost nine times what a buoy does, and no modern ship has steered by one in "
    "years. That money belongs in dredging the harbor mouths, where boats run aground every "
    "spring.\nSincerely,",
    "Fishing crews depend on the light at Gull Point when the fog rolls in. Satellite charts are "
    "no substitute for a beacon that a tired skipper can see. Three boats were lost there in the "
    "one winter that the tower stood dark.",
]
