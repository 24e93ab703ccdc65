import pytest
from linking import links

from mrsanaphora.resolvers.registry import RESOLVERS

RULES = [name for name, entry in RESOLVERS.items() if "model" not in entry.uses]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I hope that you like our shop.", ["sender", "addressee", "sender"]),
        ('Ann said, "I lost my key." I laughed.', ["Ann", "Ann", "sender"]),
        ("Ann told Tom, “I trust you.”", ["Ann", "Tom"]),
        ('Ann frowned. "I know," she said.', ["Ann", "Ann"]),
        ('Ann said, "The bus left. I walked. We met."', ["Ann", "Ann"]),
        ("Ann said, 'I can't find my key.'", ["Ann", "Ann"]),
        ('I said, "I know."', ["sender", "sender"]),
        ('"I know you."', ["unresolved", "unresolved"]),
        ("The 15\" screen and the boys' toys reached me.", ["sender"]),
        ('The "Deluxe" toaster burnt my bread.', ["sender"]),
        ('Ann said, "Wait.\n\nI waited.', ["sender"]),
    ],
)
def test_who_i_and_you_are(text, expected):
    assert links(text, "salience", persons="all") == expected


@pytest.mark.parametrize("resolver", RULES)
def test_the_third_person_is_the_same_with_and_without(run, shop, tmp_path, resolver):
    path = tmp_path / "story.txt"
    path.write_text(
        'Ann called Tom. "I lost my order," she told him. "Have you seen it?" He shrugged. '
        'I asked them about it. "We know," they said. She thanked him, and he left.'
    )
    command = ("resolve", path, "--resolver", resolver, "--domain", shop, "-f", "jsonl")
    third, every = run(*command).records, run(*command, "--persons", "all").records
    added = [each["text"] for each in every if each not in third]
    assert added == ["I", "my", "you", "I", "We"]
    assert [each for each in every if each in third] == third


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Customer: I have a gift code and want to know when it expires.\n"
            "Agent: I will check it for you.",
            ["Customer", "code", "Agent", "code", "Customer"],
        ),
        ("Ann: Can you come?\nTom: I can.\nBob: You must.", ["Tom", "Tom", "Tom"]),
        ("Agent: Can you hear me?", ["addressee", "Agent"]),
        ("Customer: It broke.\nAgent: They left.", ["unresolved", "unresolved"]),
        ('Ann: Bob said, "I know.\nTom: I see.', ["Bob", "Tom"]),
        ('Ann: I said, "I know."\nTom: Yes.', ["Ann", "Ann"]),
    ],
)
def test_speakers(text, expected):
    assert links(text, "salience", persons="all") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Priya, could you send the invoice to Marek?", ["Priya"]),
        ("Could you send the invoice to Marek, Priya?", ["Priya"]),
        ("Dear Priya,\n\nThe invoice came.\n\nCould you pay?", ["Priya"]),
        ("Priya, could you pay? Marek, could you wait?", ["Priya", "Marek"]),
        ("Priya, the bill came.\n\nYou paid.", ["addressee"]),
        ('"Priya, can you come?" asked Tom. You know why.', ["Priya", "addressee"]),
        ("Ann: Hello.\nTom: Priya, can you come?", ["Priya"]),
        ("Priya, Marek and Ann will call you.", ["addressee"]),
        ("Priya, the manager, will call you.", ["addressee"]),
        ("London, you know, is large.", ["addressee"]),
        ("Could you thank Priya?", ["addressee"]),
        ("Priya, however, has a key. You can ask.", ["addressee"]),
    ],
)
def test_vocatives(text, expected):
    assert links(text, "salience", persons="all") == expected
