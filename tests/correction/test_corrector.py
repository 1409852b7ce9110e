"""Whole corrections with the real model. Each fix has a twin that looks like it and must not change."""

import pytest

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Verdict
from assistant.correction.guard.judge import APPLY_PROBABILITY
from assistant.correction.speller import Speller
from tests.correction.marked_text import corrected, sides

# In a text, [typed>meant] marks a fix.
FIXES_AND_TWINS = {
    "slips": [
        ("We [recieved>received] [yuor>your] parcel on 3/4 at dock B2.", "We received your parcel on 3/4 at dock B2."),
        ("I am [nto>not] able to come.", "I am now able to come."),
        ("It works [corectly>correctly] now.", "Call `corectly()` now."),
        ("There are two [erors>errors] in it.", "There are two euros in it."),
        ("I made some [changs>changes] to the plan.", "I met the Changs on the plane."),
        ("Get the [lastest>latest] version.", "It lasted all evening."),
        ("See you on [Wendesday>Wednesday].", "See you in Wednesbury."),
    ],
    "by sound": [
        ("That is [gud>good] [enogh>enough] for me.", "There was green goo all over the floor."),
        ("He was [rongly>wrongly] accused.", "He was roundly accused."),
        ("Is that really [nessasary>necessary]?", "Is that really Nessa?"),
        ("I never had [enuf>enough] money for [colij>college].", "I have no money for collage paper."),
    ],
    "side by side": [
        ("I will send the [mesage>message] [tommorow>tomorrow].", "I will book the massage tomorrow."),
        ("It is [completly>completely] [diffrent>different].", "He is completely diffident."),
        ("The figures come [form>from] the [latset>latest] report.", "Together they form the latest report."),
        ("The [modle>model] [resluts>results] look good.", "The modal dialog looks good."),
    ],
    "real words": [
        ("I got a letter [form>from] the bank.", "Fill in the form the bank sent."),
        ("I think [its>it's] going to rain.", "The dog wagged its tail."),
        ("The company changed [it's>its] name last year.", "I know it's late."),
        ("They left [there>their] coats in the car.", "They left there in the car."),
        ("She is taller [then>than] me.", "She was taller then."),
        ("Let me [now>know] if you can come.", "Let me go now if you can."),
    ],
    "spacing": [
        ("Take the train [insteadof>instead of] the bus.", "Take the train into the city."),
        ("Thanks [alot>a lot] for your help.", "They allot an hour to each."),
        ("I did it all by [my self>myself].", "I want to be a part of it."),
        ("Here is a copy [oft he>of the] letter.", "Here is the loft he rented."),
        ("Do you want to come [tomor row>tomorrow]?", "Do you want the front row?"),
    ],
    "apostrophes": [
        ("I [dont>don't] know.", "He rose early, as was his wont."),
        ("It’s fine, I [cant>can’t] come anyway.", "We were early, so we’re waiting."),
        ("I borrowed my [sisters>sister's] car.", "I called my sisters today."),
    ],
    "capitals": [
        ("Yesterday [i>I] went home.", "The variable i counts the rows."),
        ("We flew to [london>London] on [monday>Monday].", "We may polish the china."),
        ("[THe>The] shop is shut.", "The IDs and PCs are ready."),
        ("It rained. [we>We] stayed in.", "It rained, e.g. on the coast."),
        ("[it>It] rained all day. [we>We] stayed in.", "ok see u at the usual place"),
        ("They moved to [new zealand>New Zealand].", "lol i am in london. see u there."),
    ],
    "doubled": [("She sat on [the the>the] bench.", "She had had enough, and I know that that is true.")],
    "grammar": [
        ("She ate [a>an] apple.", "She went to a university for an hour."),
        ("It was [an>a] big mistake.", "She has an MBA."),
        ("She [have>has] two dogs.", "Does she have two dogs?"),
        ("They [was>were] late again.", "If I were you, I would go."),
        ("He [work>works] in a bank.", "Let it work for a while."),
        ("You could [of>have] told me.", "You could of course tell me."),
        ("Yesterday we [buyed>bought] a car.", "Yesterday we buoyed his hopes."),
        ("She [dont>doesn't] like it.", "They don't like it."),
        ("I have [went>gone] there twice.", "I went there twice."),
    ],
}
# Texts that invite a false correction. Only what is marked may change.
FALSE_CORRECTIONS = [
    "I met Xiaoming and Siobhan Okafor.",
    "Use IPv4 with getUserId and max_len.",
    "See http://www.example.com/reports/june for [teh>the] report",
    "Were any other toys fun?",
    "That’s [teh>the] guy’s coat, isn’t it?",
    "The colour of the subsidised centre",
    "The color of the subsidized center",
    "Visit, or contact our [ofices>offices] 24/7.",
    "I want to be a part of it.",
    "[gud>good] [enogh>enough]",
    "ich bin gleich da",
    "Nous sommes très contents de vous voir.",
    "Huomenna menen kauppaan ostamaan maitoa.",
    "Add 250 ml of stock and 2 tbsp of oil.",
    "Restart nginx and check the kubectl logs.",
    "omg that was sooo good, ttyl",
    "Well, shit.",
    "My PIN is four four nine nine.",
    "The shelf is 3 ft. wide and the max. load is low. It came at 5 pm. or so.",
    "It works. git is ready. We use Yahoo! for mail.",
    "She has a certain je ne sais quoi, and the ruling was de novo.",
    "Henry I is buried there. The letter I is thin.",
    "The value of i is ten. Increase i by one.",
    "I gave in in the end.",
    "Some text.\n\n    SELECT naem FROM usres\n    WHERE adress IS NULL",
    "<pre><code>\nrecieve teh mesage\n</code></pre>\nI [recieved>received] it.",
    "Use `foo\nteh bar` in [teh>the] code.",
    "---\ntitle: my post\nlayout: defualt\n---\nI [recieved>received] it.",
    "Title\n~~~~~\n\nI [recieved>received] it.",
    "He typed a ` and I [recieved>received] it.",
    "Dear {name}, I [recieved>received] it {sic}",
    "We stopped at the farm shop and she bought [a>an]\r\napple for the road.",
    "We stopped at the farm shop and then we saw the\nthe road.",
    "lol im not going, its too far",
    "see you on [wensday>wednesday]",
    "I left [becuase>because] it rained. " * 20,
]


@pytest.mark.parametrize(("marked", "twin"), [pair for pairs in FIXES_AND_TWINS.values() for pair in pairs])
def test_the_error_is_fixed_and_its_twin_is_not(corrector, marked, twin):
    typed, meant = sides(marked)
    assert corrected(corrector, typed) == meant
    assert corrected(corrector, twin) == twin


@pytest.mark.parametrize("marked", FALSE_CORRECTIONS, ids=lambda text: text[:40])
def test_nothing_else_changes(corrector, marked):
    typed, meant = sides(marked)
    assert corrected(corrector, typed) == meant


def test_a_paragraph_with_no_full_stop_is_corrected_to_its_end(corrector):
    text = "and then we walked along the river to the old mill " * 30
    assert corrected(corrector, text + "and had a wonderfull time") == text + "and had a wonderful time"


@pytest.mark.parametrize("filler", ["a", "ab-", "a.", "`", "<a ", " ", "\n", "{", "é", "😀", '"', "1 "])
def test_two_megabytes_of_no_prose_cost_no_model_time(corrector, model, filler):
    text = filler * (200_000 // len(filler)) + ("x" * 2_000_000)
    before = model.tree.tokens_run
    assert corrector.fixes(text) == []
    assert model.tree.tokens_run - before < 500


def test_a_common_word_is_never_changed_unasked(corrector):
    (fix,) = corrector.fixes("They left there coats in the car.")
    assert fix.verdict is Verdict.PROPOSE
    assert fix.confidence > APPLY_PROBABILITY


def test_the_instant_model_fixes_plain_misspellings(lexicon, instant):
    typed, meant = sides("We [recieved>received] [yuor>your] parcel from Siobhan Okafor.")
    assert corrected(Corrector(lexicon, instant), typed) == meant


def test_each_fix_names_its_rule(corrector):
    fixes = corrector.fixes("It rained. we recieved a apple. THe shop is shut. teh dog ran away.")
    assert [(fix.edit.new, fix.rule) for fix in fixes] == [
        ("We", "sentence-capital"),
        ("received", "misspelling"),
        ("an", "a-or-an"),
        ("The", "shift-error"),
        ("The", "misspelling"),
    ]


def test_a_corrector_uses_the_speller_that_it_is_given(lexicon, instant):
    speller = Speller(lexicon)
    Corrector(lexicon, instant, speller=speller).fixes("We recieved it.")
    assert speller.far.cache_info().misses == 1


def test_a_short_english_sentence_with_two_misspellings_is_not_taken_for_another_language(corrector):
    assert [fix.edit.new for fix in corrector.fixes("It was definately wierd.")] == ["definitely", "weird"]
