import io
import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import engine, linked, resolved, written
from written_trees import parsed

from mrsanaphora import formats
from mrsanaphora.model import Document, Sentence
from mrsanaphora.options import FormatOptions
from mrsanaphora.resolvers.discourse import HISTORY


def last(text, links, **options):
    """The last of the sentences, which bars part, with its pronouns replaced."""
    return written(linked(text.split(" | "), links), "text", **options).splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Nora sold her bicycle. The buyers thanked her. They paid with their savings.",
            "Nora sold her bicycle. The buyers thanked Nora. The buyers paid with their savings.",
        ),
        (
            "The tenants rang twice. They've lost their keys, and they're cold.",
            "The tenants rang twice. The tenants have lost their keys, and they're cold.",
        ),
        (
            "The tenants rang twice. I’ve lost their keys.",
            "The tenants rang twice. I’ve lost the tenants’ keys.",
        ),
        (
            "Edith Marlow (a retired pilot; licensed in 1971) opened a bakery. "
            "She employs six people.",
            "Edith Marlow (a retired pilot; licensed in 1971) opened a bakery. "
            "Edith Marlow employs six people.",
        ),
    ],
)
def test_reported_cases_from_a_file(run, tmp_path, text, expected):
    path = tmp_path / "case.txt"
    path.write_text(text, encoding="utf-8")
    assert run("resolve", path, "--resolver", "salience", "-f", "text").out == expected
    records = run("resolve", path, "--resolver", "salience", "-f", "jsonl").records
    phrases = [each["phrase"] for record in records for each in record["antecedents"]]
    assert phrases
    assert all(phrase.count("(") == phrase.count(")") for phrase in phrases)


@pytest.mark.parametrize(
    ("text", "links", "expected"),
    [
        ("I bought an old lamp. | It works.", "lamp", "The old lamp works."),
        ("A lamp came. | I like it.", "lamp", "I like the lamp."),
        ("I sent several letters. | Burn them.", "letters", "Burn the letters."),
        ("I sent two letters. | Burn them.", "letters", "Burn the two letters."),
        ("I bought cups. | They broke.", "cups", "The cups broke."),
        ("Dogs are loyal. | We like them.", "Dogs", "We like dogs."),
        ("French wines are dear. | We like them.", "wines", "We like French wines."),
        ("My wife called. | Ring her.", "wife", "Ring my wife."),
        ("I met a Dr. Bailey. | He smiled.", "Bailey", "Dr. Bailey smiled."),
        ("I placed order #7812. | Cancel it.", "order", "Cancel order #7812."),
        ("I need a copy of the bill. | Send it.", "copy", "Send the copy of the bill."),
        ("I lost a copy of the bill. | Its edge was torn.", "copy", "The copy's edge was torn."),
        ("A man who sells hats came. | He left.", "man", "The man left."),
        (
            "I saw a very big old dirty noisy farm truck. | It left.",
            "truck",
            "The farm truck left.",
        ),
        ('I have a "Deluxe" toaster. | It sparks.', "toaster", 'The "Deluxe" toaster sparks.'),
        ("I fear a big 'data leak'. | It costs.", "leak", "The big 'data leak' costs."),
        ("I have two cups. | One of them broke.", "cups", "One of the two cups broke."),
        ("Dogs are loyal. | Some of them bite.", "Dogs", "Some of the dogs bite."),
        ("I tried rsync. | I like it.", "rsync", "I like rsync."),
        ("I have a <b>red</b>\n kettle. | It leaks.", "kettle", "The red kettle leaks."),
        (
            "I got a lamp, a rug and a vase. | They broke.",
            "and",
            "The lamp, the rug and the vase broke.",
        ),
        ("I got some cups and plates. | They broke.", "and", "The cups and plates broke."),
        ("I have a pen. | I got a cup. | They broke.", "pen+cup", "The pen and the cup broke."),
        ("Ann met Bob. | Their bus left.", "Ann+Bob", "Ann and Bob's bus left."),
        ("Nora sold her bicycle. | It was red.", "Nora bicycle", "Nora's bicycle was red."),
        ("Over 300 drivers marched. | They were cross.", "drivers", "The drivers were cross."),
        ("Many voters are cross. | Ask them.", "voters", "Ask these voters."),
        ("People who smoke die young. | Warn them.", "People", "Warn these people."),
        ("All pets need care. | Feed them.", "pets", "Feed pets."),
        ("I ate the best fish in town. | I liked it.", "fish", "I liked the fish."),
        ("I met Ed Wong of the Times. | He smiled.", "Wong", "Ed Wong smiled."),
        ('We released "Kiss You". | It sold well.', "Kiss", '"Kiss You" sold well.'),
        ('I read "Story of My Life." | I liked it.', "Story", 'I liked "Story of My Life".'),
        ('I read "Gone with the Wind". | I like it.', "Wind", 'I like "Gone with the Wind".'),
        (
            'I read "All the Pretty Horses". | I like it.',
            "Horses",
            'I like "All the Pretty Horses".',
        ),
        ("Tom Lee is the tenth owner. | He is proud.", "owner", "Tom Lee is proud."),
        ("I love dogs. | They are loyal.", "dogs", "Dogs are loyal."),
        ("Cats and dogs differ. | They get on.", "and", "Cats and dogs get on."),
        ("Water is cheap. | We drink it.", "Water", "We drink water."),
        ("I called room service. | They came.", "service", "Room service came."),
        ("I provided evidence. | It was ignored.", "evidence", "The evidence was ignored."),
        ("Steel was tried. | It broke.", "Steel", "Steel broke."),
        ("I hear husband and wife. | She coughs.", "wife", "The wife coughs."),
        ("I poured hot milk. | It stank.", "milk", "The hot milk stank."),
        ("Warnings are hidden by default. | Show them.", "Warnings", "Show warnings."),
        ("A handful of old friends meet. | I like them.", "handful", "I like the old friends."),
        ("I use Acme Tools, LLC. | It is shut.", "LLC", "Acme Tools, LLC is shut."),
        ("I got an A grade. | I like it.", "grade", "I like the A grade."),
        ("It opens ports 80 and 443. | Allow them.", "- ports", "Allow ports 80 and 443."),
        ("I shop at Marks & Spencer. | It is closed.", "Spencer", "Marks & Spencer is closed."),
        ("I use Bank of America. | It is closed.", "Bank", "Bank of America is closed."),
        ("I got a TV/DVD. | It hums.", "DVD", "The TV/DVD hums."),
        ("Nora sold her bicycle. | She loved it.", "Nora Nora bicycle", "Nora loved her bicycle."),
        ("Nora sold her bicycle. | It was red.", "- bicycle", "The bicycle was red."),
        ("Ann met a man who lost his hat. | He wept.", "man man", "The man wept."),
        (
            "Ann has a cat. | Its bowl broke. | Its rim fell. | It was blue.",
            "cat bowl rim",
            "The rim was blue.",
        ),
    ],
)
def test_an_antecedent_is_worded_for_a_second_mention(text, links, expected):
    assert last(text, links) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It's broken.", "The lamp is broken."),
        ("It's been sent.", "The lamp has been sent."),
        ("It's lost a screw.", "The lamp has lost a screw."),
        ("You can see why it's failed.", "You can see why the lamp has failed."),
        ("It's just vanished.", "The lamp has just vanished."),
        ("It's started to hum.", "The lamp has started to hum."),
        ("It'll break.", "The lamp will break."),
        ("It'd never break.", "The lamp would never break."),
        ("It'd already broken.", "The lamp had already broken."),
        ("It'd better work.", "The lamp had better work."),
        ("It's shade is torn.", "The lamp's shade is torn."),
        ("Tell me about it's status.", "Tell me about the lamp's status."),
        ("Tell me if it's shipped yet.", "Tell me if the lamp has shipped yet."),
        ("Mind its back.", "Mind the lamp's back."),
        ("WHERE IS IT?", "WHERE IS THE LAMP?"),
        ("it works", "the lamp works"),
        ("I came and It broke.", "I came and the lamp broke."),
    ],
)
def test_contractions_and_capitals(sentence, expected):
    assert last(f"I bought a lamp. | {sentence}", "lamp") == expected


@pytest.mark.parametrize(
    ("text", "links", "expected"),
    [
        ("The children came. | Their bus left.", "children", "The children's bus left."),
        ("James came. | His bus left.", "James", "James's bus left."),
        ("The Armed Forces came. | Their bus left.", "Forces", "The Armed Forces' bus left."),
        ("The United States grew. | Its debt rose.", "States", "The United States' debt rose."),
        ("Nora came. | The bus is hers.", "Nora", "The bus is Nora's."),
        ("A customer rang. | They were cross.", "customer", "The customer was cross."),
        ("A customer rang. | They don't know.", "customer", "The customer doesn't know."),
        ("A customer rang. | They're cross.", "customer", "The customer is cross."),
        (
            "A customer rang. | They will come and pay.",
            "customer",
            "The customer will come and pay.",
        ),
        ("Bob came. | I told him he won.", "Bob Bob", "I told Bob he won."),
    ],
)
def test_possessives_and_agreement(text, links, expected):
    assert last(text, links) == expected


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("The lamp fell. | The lamp turned itself off.", "lamp"),
        ("The lamp fell. | It is raining.", "-"),
        ("The lamp fell. | I saw it.", "fell"),
        ("The lamp fell. | The lamp broke, didn't it?", "lamp"),
        ("The lamp fell. | The lamp fell on its own.", "lamp"),
        ("The lamp left. | The lamp is on its way.", "lamp"),
        ("A guest rang. | Ask him or her.", "guest guest"),
        ("The cups fell. | I broke them all.", "cups"),
        ("Someone rang. | He left.", "Someone"),
        ("I shop at Barnes and Noble. | It is closed.", "Barnes"),
        ("Ann served as mayor. | She left.", "mayor"),
        ("The chapter became a book in its own right.", "chapter"),
        ("I rang twice, tehy told me to wait. | I called them again.", "tehy"),
        ("The lamp fell. | Its really great.", "lamp"),
        ("The lamp fell. | Its not here.", "lamp"),
        ('The lamp fell. | I said, "It works."', "lamp"),
        ('The lamp fell. | I said, "Look here. | It works."', "lamp"),
        ("No child lost his key.", "child"),
        ("When she arrived, a nurse opened the door.", "nurse"),
        ("The team met. | They both agreed.", "team"),
        ("The team met. | They are crooks.", "team"),
        ("The team met. | They help each other.", "team"),
        ("The shop rang. | They dont care.", "shop"),
        ("The shop rang. | They don`t care.", "shop"),
        ('The shop rang. | They lie and "do not care".', "shop"),
        ("The shop rang. | They charge a fee and so do other shops.", "shop"),
        ('The lamp fell. | Ann said, ". . . and it broke."', "lamp"),
        ('The lamp fell. | Ann said,"It broke."', "lamp"),
        ("The lamp fell. | 'D'you know where it is?'", "lamp"),
        ('The lamp fell. " | It broke, " said Ann.', "lamp"),
        ("I rang Acme. | Their company is rude.", "Acme"),
        ("We shut courts and other local bodies. | Their powers passed on.", "and"),
        ("The shop rang. | They wont say why.", "shop"),
        ("The shop rang. | They called me twice and send me a bill.", "shop"),
        ("We hired it as the driver. | He left.", "- driver"),
        ("I drove my fathers car. | Thank his insurer.", "fathers"),
        ("This was a bargain. | I recommend it.", "bargain"),
        ("The lamp fell. | I said, \" It works. ''", "lamp"),
        ("I have a keyboard. | I lent one of them.", "keyboard"),
        ("I love these lamps they work well.", "lamps"),
    ],
)
def test_what_stays_even_when_all_are_replaced(text, links):
    assert last(text, links, replace="all") == text.split(" | ")[-1]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("They want a fee.", "The bank wants a fee."),
        ("They also try hard.", "The bank also tries hard."),
        ("They, however, are shut.", "The bank, however, is shut."),
        ("Are they open?", "Is the bank open?"),
        ("Why don't they call?", "Why doesn't the bank call?"),
        ("How can they do that?", "How can the bank do that?"),
        ("They're rude and charge a fee.", "The bank is rude and charges a fee."),
        ("They were slow and have lost money.", "The bank was slow and has lost money."),
        ("They do not call or write.", "The bank does not call or write."),
        ("They take <b>cash</b> and give advice.", "The bank takes <b>cash</b> and gives advice."),
        ("They said so, and I believe Ann.", "The bank said so, and I believe Ann."),
        ("I demand that they be fined.", "I demand that the bank be fined."),
        ("They are a big firm.", "The bank is a big firm."),
        ("They and Ann are lying.", "The bank and Ann are lying."),
        ("They DON'T care.", "The bank DOESN'T care."),
        ("THEY WANT A FEE.", "THE BANK WANTS A FEE."),
    ],
)
def test_verbs_agree_with_a_singular_for_they(sentence, expected):
    assert last(f"I rang the bank. | {sentence}", "bank") == expected


@pytest.mark.parametrize(
    "first",
    [
        "I paid the bank 's fee.",
        "I 've paid the bank.",
        'The bank said " no " to me.',
        '"No -", said the bank.',
    ],
)
def test_no_quotation_stays_open_after_marks_that_are_typed_apart(first):
    assert last(f"{first} | It is shut.", "bank") == "The bank is shut."


@pytest.mark.parametrize(("relation", "verb"), [("aux", "has"), ("aux:pass", "is")])
def test_the_tree_tells_a_perfect_from_a_passive(relation, verb):
    sentence = parsed(f"It/PRP/nsubj/moved 's/VBZ/{relation}/moved moved/VBN .", 2)
    assert written(linked(["A lamp fell.", sentence], "lamp"), "text").endswith(f"{verb} moved.\n")


def test_every_other_character_is_untouched(run, tmp_path):
    text = "\n  The boiler\tfailed.  We replaced it. \r\n\r\n\xa0\r\nNaïve \x1b[0m end"
    path = tmp_path / "odd.txt"
    path.write_bytes(text.encode())
    result = run("resolve", path, "--resolver", "recency", "-f", "text")
    assert result.out == text.replace(" it.", " the boiler.")


def test_documents_do_not_run_together():
    one = [Sentence(1, "One.", after="")]
    assert written(linked(one, "") + linked(one, ""), "text") == "One.\nOne."


def test_a_terminal_obeys_nothing_but_layout():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    out = Terminal(newline="")
    formats.write(linked(["a\x1b[2J\tb\rc\r\nd"], ""), out, FormatOptions(format="text"))
    assert out.getvalue() == "a␛[2J\tb c\r\nd\n"


def test_a_chain_outlives_the_window_and_the_process():
    count = 4 * HISTORY
    results = linked(["I bought a lamp.", *["It works."] * count], "lamp" + " It" * count)
    copies = [replace(p, resolutions=pickle.loads(pickle.dumps(p.resolutions))) for p in results]
    assert written(copies, "text").splitlines()[1:] == ["The lamp works."] * count


def test_semantics_without_text_are_reported_once(caplog):
    assert written(linked([Sentence(1, None), Sentence(2, None)], ""), "text") == ""
    assert [record.message for record in caplog.records] == [
        "source: 2 sentences left out: there is no text; give it with --text (first in item 1)"
    ]


def test_parsed_mails(demo):
    lines = written(resolved(demo, "id:100"), "text").splitlines()
    assert len(lines) == 28
    assert {
        "Is it possible to exchange the camera?",
        "I still have the camera's original box.",
        "The printer and the scanner were delivered to the wrong address.",
        "The television turns itself off after ten minutes.",
    } <= set(lines)


WORDS = "Ann a the her his its it they them it's they'd lamp cups of and , ( ) \" broke who all"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12), max_size=4))
def test_any_words_keep_their_lines(sentences):
    texts = [" ".join(words) for words in sentences]
    document = Document("s", "d", [Sentence(i_id, text) for i_id, text in enumerate(texts)])
    results = list(engine().resolve(document))
    lines = written(results, "text").splitlines()
    for said, line in zip(results, lines, strict=True):
        first = min((each.pronoun.head.start for each in said.resolutions), default=None)
        assert line[:first] == said.sentence.text[:first]


def test_a_quoted_speaker_keeps_the_first_person(run, tmp_path):
    path = tmp_path / "speech.txt"
    path.write_text(text := '"I lost my key," said Ann.')
    assert '"text": "Ann"' in run("resolve", path, "--persons", "all", "-f", "jsonl").out
    assert run("resolve", path, "--persons", "all", "-f", "text").out == text


@pytest.mark.parametrize(
    ("tree", "name"),
    [
        ("Embedded/VBN/amod/SQL SQL/NNP", "Embedded SQL"),
        ("Struggling/VBG/amod/Tesco Tesco/NNP", "Tesco"),
        ("Poor/JJ/amod/Tom Tom/NNP", "Tom"),
        ("the/DT/det/Hilton Hilton/NNP Chicago/NNP/appos/Hilton", "the Hilton Chicago"),
        (
            "Ireland/NNP/compound/skipper skipper/NN Roy/NNP/flat/skipper Keane/NNP/flat/Roy",
            "Roy Keane",
        ),
        ("champion/NN Kim/NNP/appos/champion Lee/NNP/flat/champion", "Kim Lee"),
        ("champion/NN/flat/Kim Kim/NNP Lee/NNP/flat/Kim", "Kim Lee"),
        ("Paying/NNP the/DT/det/Price Price/NN/obj/Paying", "Paying the Price"),
    ],
)
def test_a_name_is_whole_however_the_tree_joins_its_words(tree, name):
    head = "Paying" if "Paying" in name else name.split()[-1]
    results = linked([parsed(tree, 1), parsed("I/PRP/nsubj/saw saw/VBD it/PRP/obj/saw", 2)], head)
    assert written(results, "text").endswith(f"I saw {name}\n")


def test_a_title_that_is_read_as_a_noun_keeps_its_capitals():
    title = parsed("Amazon/NN/compound/Echo Echo/NN", 1)
    assert "Amazon Echo." in written(linked([title, "I like it."], "Echo"), "text").splitlines()[-1]


@pytest.mark.parametrize(
    ("first", "pronoun", "phrase"),
    [
        ("The head of the Institute of Navigation Roger McKinlay spoke.", "He", "Roger McKinlay"),
        ("Prime Minister Tony Blair spoke.", "He", "Prime Minister Tony Blair"),
        ("Pate K Chon found a way.", "She", "Pate K Chon"),
        ("Two Presidents cut taxes.", "They", "The two Presidents"),
        ("Over a thousand, mostly Moroccan, workers are racing to finish.", "They", "The workers"),
    ],
)
def test_a_phrase_has_all_its_own_words_and_no_others(first, pronoun, phrase):
    head = phrase.split()[-1]
    assert last(f"{first} | {pronoun} left.", head) == f"{phrase} left."


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("RATES/NNS/compound/rise The/DT/det/rise rise/NN/nsubj/came came/VBD", "The rise"),
        (
            "The/DT/det/people people/NNS of/IN/case/Chile Chile/NNP/nmod/people",
            "The people of Chile",
        ),
    ],
)
def test_a_phrase_starts_at_its_article(tree, expected):
    head = expected.split()[1]
    second = ("They" if head == "people" else "It") + "/PRP/nsubj/won won/VBD"
    assert written(linked([parsed(tree, 1), parsed(second, 2)], head), "text").endswith(
        f"{expected} won\n"
    )
