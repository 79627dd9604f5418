"""Lists in the shapes that teachers, flash-card programs and public word lists give them."""

import pytest

from puzzlelib import WordListError
from puzzlelib.words.errors import Notes
from puzzlelib.words.files import read_bytes

PETS = "cat; tiger; rat"
YOUNG = "calf=young cow; foal=young horse; kid=young goat"
DESKS = "つくえ=desk; えき=station"


def read(content, suffix, **options):
    """The words as they are played, each with its meaning."""
    words = read_bytes(content.encode(), "words" + suffix, Notes(), **options)
    pairs = zip(words.keys, map(words.gloss, words), strict=True)
    return "; ".join(f"{key}={gloss}" if gloss else key for key, gloss in pairs)


TITLED = [
    ("Class 5B spelling list\n\ncat\ntiger\nrat", PETS),
    ("Spelling words\ncat\ntiger\nrat", PETS),
    ("Animals we like\n\ncat\ntiger\nrat", PETS),
    ("Animals\n\ncat\ntiger\nrat", PETS),
    ("Mrs Okafor's class\nSpring term\n\ncat\ntiger\nrat", PETS),
    ("Name: ________  Date: ______\n\ncat\ntiger\nrat", PETS),
    ("Week 1\ncat\ntiger\n\nWeek 2\nrat", PETS),
    ("Pets\n====\ncat\ntiger\nrat", PETS),
    ("3年2組 しりとりの言葉\nりんご\nごりら", "りんご; ごりら"),
    ("三年二組しりとり\n\nりんご\nごりら", "りんご; ごりら"),
    ("【どうぶつ】\nねこ\nいぬ\n【たべもの】\nすし", "ねこ; いぬ; すし"),
    ("Spelling Test\nWeek of March 3\n1. cat\n2. tiger\n3. rat", PETS),
    ("Animals\n1. cat\n2. tiger\n3. rat", PETS),
    ("Learn these for Friday.\ncat\ntiger\nrat\n\nTotal: 3", PETS),
    ("Things at school\n机,つくえ,desk\n駅,えき,station", DESKS),
    ("__init__\nYear 2000\nself", "__init__; year 2000; self"),
    ("Name\ncat\ntiger\nrat", PETS),
    ("よみ方\nねこ\nいぬ", "ねこ; いぬ"),
    ("New Zealand\n\nChad\n\nKenya", "new zealand; chad; kenya"),
    ("Reading\nWriting\nMaths", "reading; writing; maths"),
    ("cat\n\ntiger\nrat", PETS),
    ("Spelling List - Week 7\nMay 14 2024\n\n1. cat\n2. tiger\n3. rat", PETS),
    ("cat\ntiger\nrat\n\n© 2024 Hill School\nPage 1 of 1\nwww.example.org", PETS),
    ("cat\ntiger\nrat\n\nThanks!", PETS),
    ("cat\ntiger\nrat\n\nTest on Friday. Do practise.", PETS),
    ("○ねこ\n○いぬ\n\n※金曜日にテストをします。", "ねこ; いぬ"),
    ("SPELLING\n1. cat\n2. tiger\n3. rat\n\nOne More\n4. owl", PETS + "; owl"),
    ("1. cat\n2. tiger\nrat", PETS),
    ("Monday\nmorning\nnoon\n\nFriday\nnight", "monday; morning; noon; friday; night"),
    ("PETS\ncat\n\nWild Things\ntiger\nrat", PETS),
    ("Animals\n1. cat\n2. tiger\n3. rat\nZebra", PETS + "; zebra"),
    ("ねこ = cat\nいぬ = dog\n学校", "ねこ=cat; いぬ=dog; 学校"),
    ("Topic: Pets\n\ncat\ntiger\nrat", PETS),
    ("Mrs Okafor - Year 4\n1. cat\n2. tiger\n3. rat", PETS),
    ("Far Away Places\n\nChad\nSri Lanka\nPeru", "chad; sri lanka; peru"),
    ("Our Best Words Yet\n\nSri Lanka\ncat\nrat", "sri lanka; cat; rat"),
    ("cat\ntiger\n\nTry these!\n\nrat\nowl", PETS + "; owl"),
    ("English\nmaths\nart", "english; maths; art"),
    ("1. Word\n2. cat\n3. rat", "word; cat; rat"),
    ("cat\ntiger\nrat\n\nx-ray", PETS + "; x-ray"),
    ("Topic: Pets\ncat\ntiger\nrat", PETS),
    ("＃どうぶつ\n\nねこ\nいぬ\nさる\n\n#以上", "ねこ; いぬ; さる"),
    ("#Pets\nCat\nTiger\nRat\n#made by Sam", PETS),
    ("#cat\n#rat\nowl", "#cat; #rat; owl"),
    ("＜どうぶつ＞\nねこ\nいぬ", "ねこ; いぬ"),
    ("ジャーナリスト\nとけい", "じゃーなりすと; とけい"),
]


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize(("content", "words"), TITLED)
def test_titles_are_not_played_and_words_are(content, suffix, words):
    assert read(content, suffix) == words


TYPED = [
    ("cat = a pet: small\ntiger = big - striped", "cat=a pet: small; tiger=big - striped"),
    ("cat - a pet, small\ntiger - big - striped", "cat=a pet, small; tiger=big - striped"),
    ("run (v) = move fast", "run=move fast"),
    ("coffee = cafe\u0301", "coffee=café"),
    ("ねこ = cat, いぬ = dog", "ねこ=cat; いぬ=dog"),
    ("静か(な) = quiet\n勉強(する)\n名(な)", "静か=quiet; 勉強=する; な"),
    ("きれい(な) = pretty\nライオン(どうぶつ)", "きれい=pretty; らいおん=どうぶつ"),
    ("apple = りんご\negg = たまご", "apple=りんご; egg=たまご"),
    ("apple(りんご)\nTV(テレビ)", "apple=りんご; tv=テレビ"),
    ("DVD(ディーブイディー)\n猿(さる)", "でぃーぶいでぃー; さる"),
    ("机(tsukue)\n豆腐(tofu)\n家(home)", "つくえ; とうふ; 家=home"),
    ("机 = つくえ = desk\n駅 - えき - station", DESKS),
    ("机 (tsukue) - desk\n駅 (eki) - station", DESKS),
    ("机 (つくえ, desk)\n駅 (えき, station)", DESKS),
    ("机 つくえ desk\n駅 えき station", DESKS),
    ("机 つくえ desk\nくま bear\n駅　えき　station", "つくえ=desk; くま=bear; えき=station"),
    ("くま\tbear\n机\tつくえ\tdesk", "くま=bear; つくえ=desk"),
    ("ねこ\tcat\teasy one\nいぬ\tdog", "ねこ=cat; いぬ=dog"),
    ("向こう(opposite side)", "向こう=opposite side"),
    ("Word - Meaning\nねこ - cat\nいぬ - dog", "ねこ=cat; いぬ=dog"),
    ("ねこ\t\tcat\nしまうま\tzebra", "ねこ=cat; しまうま=zebra"),
    ("ねこ   cat, kitten\nいぬ   dog\nくま   bear", "ねこ=cat, kitten; いぬ=dog; くま=bear"),
    ("cat   a pet, small\nrat   a pest\nowl   a bird", "cat=a pet, small; rat=a pest; owl=a bird"),
    ("cat (a pet (small))\nくま (bear (brown))", "cat=a pet (small); くま=bear (brown)"),
    ("clock 時計\nworry しんぱい、不安\njob 仕事", "clock=時計; worry=しんぱい、不安; job=仕事"),
    ("clock, 時計\nworry, 心配、不安\njob, 仕事", "clock=時計; worry=心配, 不安; job=仕事"),
    ("list: 一覧\ndialect: 地方の言葉", "list=一覧; dialect=地方の言葉"),
    ("calf, young cow\nfoal, young horse\nkid, young goat", YOUNG),
    ("1. cat   4. owl\n2. rat   5. hen\n3. dog   6. cow", "cat; owl; rat; hen; dog; cow"),
    ("表\n一覧\n形、色、絵の一覧", "表; 一覧; 形; 色; 絵の一覧"),
    ("Sri Lanka\nChad,\nPeru\nMali,", "sri lanka; chad; peru; mali"),
    ("Chad, Peru\nMali, Saint Kitts and Nevis", "chad; peru; mali; saint kitts and nevis"),
    ("1.\t日本語\n2.\t英語\n3.\t数学", "日本語; 英語; 数学"),
    ("Topic: Zoo\n\n机 つくえ desk\nくま a, b\n駅 えき stop", "つくえ=desk; くま=a, b; えき=stop"),
    (
        "梅 うめ Japanese apricot\n机 つくえ desk\n駅 えき station",
        "うめ=Japanese apricot; " + DESKS,
    ),
    ("entry = a description\nexit = a way out", "entry=a description; exit=a way out"),
    ("1. cat\n2. tiger\n3. rat\nGood luck!", PETS),
    ("机 つくえ = desk\n駅 えき = station", DESKS),
    ("机[つくえ]\tdesk\n駅[えき]\tstation", DESKS),
    ("机【つくえ】desk\n駅【えき】station", DESKS),
    ("机 [つくえ] /(n) desk/\n駅 [えき] /(n) station/", "つくえ; えき"),
    ("1. **cat** – a pet\n2. **rat** – a pest", "cat=a pet; rat=a pest"),
    ("Here is your list:\n```\ncat\ntiger\nrat\n```\nHave fun!", PETS),
    ("Week 1: cat, tiger\nWeek 2: rat", PETS),
    ("prendre [qch]\nlire", "prendre=qch; lire"),
    ("the 5120\nof 3301\nto 2980", "the; of; to"),
    ("お 茶[ちゃ]\ttea\n日本[にほん] 語[ご]\tJapanese", "おちゃ=tea; にほんご=Japanese"),
    ("Pets\n\n\uf0b7\tcat\n\uf0b7\ttiger\n\nPests\n\n\uf0b7\trat\n\uf0b7\tant", PETS + "; ant"),
    ("Animals\n\ncat, tiger, rat", PETS),
    ("Chad\nPeru\n\ncat\nrat", "chad; peru; cat; rat"),
    ("cat\ntiger\n\nPeru\n\nrat\nowl", "cat; tiger; peru; rat; owl"),
    ("Sri Lanka\nChad, Peru\nMali, Togo", "sri lanka; chad; peru; mali; togo"),
    ("Chad\nNew Zealand\n\nPeru\nSri Lanka", "chad; new zealand; peru; sri lanka"),
    (
        "#separator:tab\n#html:false\nlire\tto read\nvoir\tto look at",
        "lire=to read; voir=to look at",
    ),
    (
        "#separator:tab\n#html:true\n<b>猫</b>[sound:a.mp3]\tねこ\tcat&nbsp;\n犬\tいぬ\tdog",
        "ねこ=cat; いぬ=dog",
    ),
    ("owl\t/aʊl/\ta night bird\nelk\t/ɛlk/\ta large deer", "owl=a night bird; elk=a large deer"),
    ('inch\t"in" for short\nfoot\tone of 12"', 'inch="in" for short; foot=one of 12"'),
    ("| Word | Meaning |\n|:--|:--|\n| cat | small, furry |", "cat=small, furry"),
    (
        'Word,Meaning\ncat,"small, furry"\nrat,a pest; clever',
        "cat=small, furry; rat=a pest; clever",
    ),
    ('"Korea, South", "Chad"', "korea, south; chad"),
    ("area lead wall lady, ball", "area lead wall lady; ball"),
    ("the big red bus stop, car", "the big red bus stop; car"),
    ("cat tiger, rat\n", "cat tiger; rat"),
    ("\ncat tiger rat\n", PETS),
    ("cat\nsea lion\nrat", "cat; sea lion; rat"),
    ("Farm animals\ncat = a pet\ncow = gives milk", "cat=a pet; cow=gives milk"),
    ("cat n. a pet\nrun v. to dash", "cat=n. a pet; run=v. to dash"),
    ("cat.....a pet\nねこ…cat", "cat=a pet; ねこ=cat"),
    ("cat     a small pet\nrat     a clever pest", "cat=a small pet; rat=a clever pest"),
    ("1. cat    3. rat\n2. tiger  4. owl", "cat; rat; tiger; owl"),
    ("「りんご」「ごりら」", "りんご; ごりら"),
    ("りんご ー ごりら", "りんご; ごりら"),
    ("front, back\nleft, right", "front; back; left; right"),
    ("1 cat\n2 sea lion", "cat; sea lion"),
    ("ジャン＝ポール\nルビー", "ジャン=ポール; ルビー"),
    ("cat; tiger; rat.", PETS),
    ("食べる たべる = eat\n飲む のむ = drink", "たべる=eat; のむ=drink"),
    ("words = [  # ours\n'cat', 'tiger', 'rat']", PETS),
    ("words = {cat, tiger, rat}", PETS),
    ("Name _____  Date _____\ncat\ntiger\nrat", PETS),
    ("cat = a ___ pet\nrat = a pest\n" * 2, "cat=a ___ pet; rat=a pest"),
    ("cat, tiger\nrat, owl\netc.", PETS + "; owl; etc."),
    ("Apollo 11\nRoute 66\nArea 51", "apollo 11; route 66; area 51"),
    ("This week's words: cat, tiger, rat", PETS),
    ("Hi Sam,\n\ncat\ntiger\nrat\n\nThanks,\nAli", PETS),
    ("cat ______ ______\ntiger ______ ______\nrat ______ ______", PETS),
    ("cat—a pet\nrat- a pest\nowl -a bird", "cat=a pet; rat=a pest; owl=a bird"),
    ("owl /aʊl/ a bird\nelk /ɛlk/ a deer", "owl=/aʊl/ a bird; elk=/ɛlk/ a deer"),
    ("□ run [動] 走る\n□ egg [名] 卵", "run=走る; egg=卵"),
    ("Word\ncat, tiger\nrat, owl", PETS + "; owl"),
    ("今週の英単語\ncat：ねこ\ndog：いぬ", "cat=ねこ; dog=いぬ"),
    ("Dear all,\n\ncat, tiger, rat, owl\n\nBest wishes,\nMs Ito", PETS + "; owl"),
    ("High-frequency words: cat, tiger\nMy words are: rat", PETS),
    ("1. cat 2. tiger\n3 . rat (iv) owl", PETS + "; owl"),
    ("(1) cat (2) tiger (3) rat", PETS),
    ("der 1. Mai, Ostern", "der 1. mai; ostern"),
    ("1. bank = 1) money 2) river\n2. cat = a pet", "bank=1) money 2) river; cat=a pet"),
    ("01 - cat\n02 - tiger\n03 - rat", PETS),
    ("cat 🐈\ntiger*\n🐀 rat\nA*\n*owl*", PETS + "; a*; owl"),
    ("sea lion /siː laɪən/\nelk /ɛlk/", "sea lion=/siː laɪən/; elk=/ɛlk/"),
    ("cat\ntiger\nrat\nSource: https://example.org", PETS),
    ("cat, tiger,\nrat.", PETS),
    ("Ali B., Ali K.", "ali b.; ali k."),
    ("1. cat _____\n2. Peru _____", "cat; peru"),
    ("\t•\tcat\n\t•\ttiger\n\t•\trat", PETS),
    ("①catねこ\n②sea lionアシカ", "cat=ねこ; sea lion=アシカ"),
    ("run 【動】走る\negg 【名】卵", "run=走る; egg=卵"),
    ("机（つくえ）…desk\n駅（えき）…station", DESKS),
    ("cat.\ntiger.\nrat.", "cat.; tiger.; rat."),
]


@pytest.mark.parametrize(("content", "words"), TYPED)
def test_text(content, words):
    assert read(content, ".txt") == words


TABLES = [
    ("Our words,Mrs Okafor\nWord,Reading,Meaning\n机,つくえ,desk\n駅,えき,station", DESKS),
    ("Name:,,Class:\n単語,よみ方,英語の意味\n机,つくえ,desk\n駅,えき,station", DESKS),
    ("Name:,Aiko,Class:,5B\n\nWord\ncat\ntiger\nrat", PETS),
    ("Name,Reading (hiragana),English meaning\n机,つくえ,desk\n駅,えき,station", DESKS),
    ("id,name,name_kana,meaning\n1,机,つくえ,desk\n2,駅,えき,station", DESKS),
    ("English,Japanese,Kana\ndesk,机,つくえ\nstation,駅,えき", DESKS),
    ("Kana,English\nつくえ,desk\nえき,station", DESKS),
    ("Meaning,Reading\ndesk,つくえ\nstation,えき", DESKS),
    ("単語,Notes\nねこ,an easy one\nいぬ,for next week", "ねこ; いぬ"),
    ("つくえ,机,desk\nえき,駅,station", DESKS),
    ("desk,机,つくえ\nstation,駅,えき", DESKS),
    ("つくえ,tsukue,desk\nえき,eki,station", DESKS),
    ("机,tsukue,desk\n駅,eki,station", DESKS),
    ("机,つくえ,tsukue,desk\n駅,えき,eki,station", DESKS),
    ("机,つくえ,noun,desk\n駅,えき,noun,station", DESKS),
    ("Word,Meaning\nLesson 1,\nつくえ,desk\nLesson 2,\nWord,Meaning\nえき,station", DESKS),
    ("英語,意味,Notes\napple,林檎,りんご\negg,卵,たまご", "apple=林檎; egg=卵"),
    ("橋,はし,bridge\n箸,はし,chopsticks", "はし=bridge; chopsticks"),
    ("単語,意味\n犬,どうぶつ\n机,かぐ", "犬=どうぶつ; 机=かぐ"),
    ("Spelling,Mrs Okafor\nWord,Level\ncat,easy\ntiger,hard\nrat,easy", PETS),
    ("Front,Back,Tags\nつくえ,desk,n5\nえき,station,n5", DESKS),
    ("English,Japanese\napple,りんご\negg,たまご", "apple=りんご; egg=たまご"),
    ("英単語,品詞,意味\napple,名,りんご\nrun,動,走る", "apple=りんご; run=走る"),
    ("name,名前\nword,言葉\ncat,猫", "name=名前; word=言葉; cat=猫"),
    ("Word class,Word,Definition\nnoun,cat,a pet\nverb,run,to dash", "cat=a pet; run=to dash"),
    ("rank,token,count\n1,the,5120\n2,of,3301", "the; of"),
    (
        'Term,Definition,Known\ncat,"a pet,\nsmall",TRUE\nrat,a pest,FALSE',
        "cat=a pet, small; rat=a pest",
    ),
    ("Lemma,Japanese,Notes\nowl,梟,\nelk,鹿,big", "owl=梟; elk=鹿"),
    (
        "word,reading\n～冊,～さつ\n明日,あした; あす\n料理,りょうり (する)",
        "さつ; あした; りょうり",
    ),
    (
        "word,romaji\n女,onna\n散歩,sampo\n今夜,kon'ya\n東京,Tōkyō\n通り,tōri",
        "おんな; さんぽ; こんや; とうきょう; とおり",
    ),
    (
        "Time,Email,Your animal?\n2026/4/1 9:15,a@example.org,cat\n2026/4/2 9:20,b@example.org,rat",
        "cat; rat",
    ),
    ("Word,Meaning\nつくえ,desk\nえき,station\n,\nNote: quiz on Friday.,", DESKS),
    ("Word,Meaning\nつくえ,desk\nえき,station\nTotal words: 2,", DESKS),
    ("No,語句,よみ,配点\n1,机,つくえ,5\n2,駅,えき,5\n,合計,,10", "つくえ; えき"),
    ("#,Word,Right?\n1,cat,\n2,tiger,\n3,rat,\n,Score:,/3", PETS),
    ('Word,Meaning\ncat,"small" and furry', "cat=small and furry"),
    ("vet,treats pets\npilot,flies a plane", "vet=treats pets; pilot=flies a plane"),
    ("lire,to read\nvoir,to see", "lire=to read; voir=to see"),
    ("Word,Meaning\ncat,a pet\nrat,a pest\nGood night!,", "cat=a pet; rat=a pest; good night!"),
    ("back,the far side\ntop,the high part", "back=the far side; top=the high part"),
    ("日本語,にほんご,Japanese\n駅,えき,station", "にほんご=Japanese; えき=station"),
    ("むこう,向こう,opposite side\nいえ,,house", "むこう=opposite side; いえ=house"),
    ("calf,young cow\nfoal,young horse\nkid,young goat", YOUNG),
    (
        "frown,cross expression\nyawn,a sleepy breath",
        "frown=cross expression; yawn=a sleepy breath",
    ),
    ("Word,What it means\ncalf,young cow\nfoal,young horse\nkid,young goat", YOUNG),
    ("Word,Example sentence\ncat,The cat sat.\ntiger,A tiger ran.\nrat,A rat hid.", PETS),
    ("単語,読み,Anglais\n机,つくえ,desk\n駅,えき,station", DESKS),
    ("Key words,,2026-10-03\nWord,Level,\ncat,easy,\ntiger,hard,\nrat,easy,", PETS),
    ("Our vocabulary,5B\nNo.,Kanji,Kana,English\n1,机,つくえ,desk\n2,駅,えき,station", DESKS),
    ("word,2025,2026\ncat,5,7\ntiger,3,1\nrat,2,2", PETS),
    ("せなか,the back\nあたま,the head", "せなか=the back; あたま=the head"),
    ("word,part of speech\ncat,noun\nrat,noun", "cat; rat"),
    ("Answer,Clue\nPeru,In the Andes\ncat,It purrs", "peru=In the Andes; cat=It purrs"),
    ("Word,Meaning\ncat,#N/A\nrat,a pest", "cat; rat=a pest"),
    ("Word,Meaning\nbat,an animal\nbat,a club", "bat=an animal; a club"),
]


@pytest.mark.parametrize(("content", "words"), TABLES)
def test_tables(content, words):
    assert read(content, ".csv") == words


UNCLEAR = [
    ("4\ncat/MS\ntiger/M\nrat\n", ".txt", "words in `cat/MS`"),
    ("Topic,Japanese,English\nhome,つくえ,desk\ntown,えき,station", ".csv", "Which column"),
    ("Things,Notes\nつくえ,desk\nえき,station\nTotal,2", ".csv", "Which column"),
    ("Pupil,Animal\nAiko,ねこ\nBen,いぬ", ".csv", "Which column"),
    ("f8Gk2\tBasic\tねこ\tcat\nzQ1x\tBasic\tいぬ\tdog", ".txt", "Which column"),
    ("- word: cat\n  meaning: a pet\n- word: rat\n  meaning: a pest", ".yaml", "`word, meaning"),
    ("title: Pets\nwords:\n  - cat\n  - rat", ".yaml", "words in `title: Pets`"),
    ("Q: cat\nA: a pet\n\nQ: rat\nA: a pest", ".txt", "words in `Q, A"),
    ("猫\nねこ\ncat\n\nいぬ\ndog\n", ".txt", "words in `猫, ねこ, cat"),
    ("cat\na pet\n\nrat\na pest\n", ".txt", "words in `cat, a pet"),
    ("1. cat\n   a pet\n2. rat\n   a pest", ".txt", "words in `cat, a pet"),
    ("ねこ\ncat\nいぬ\ndog", ".txt", "words in `ねこ, cat"),
    ("cat ねこ dog いぬ\nowl ふくろう rat ねずみ", ".txt", "words in `cat, ねこ"),
    ("ねこ cat いぬ dog", ".txt", "words in `ねこ, cat"),
    ("perro,dog;gato,cat;casa,house", ".txt", "words in `perro,dog;"),
    ("perro,dog\ngato,cat\ncasa,house", ".txt", "Which column"),
    ("plage   beach\nmer     sea\nsable   sand", ".txt", "Which column"),
    ("dog → perro\ncat → gato\nhouse → casa", ".txt", "Which column"),
    ("Pets: cat, dog, hen\nFruit: fig, pear, plum", ".txt", "words in `Pets: cat"),
    ("cat, tiger, rat and toad.", ".txt", "words in `rat and toad`"),
    ('{"title": "Pets", "words": ["cat", "rat"]}', ".json", 'words in `{"title'),
    ("take a bath\ngo to bed\nbrush my teeth", ".txt", "one entry or several"),
    ("cat tiger rat\ntoad\ndog", ".txt", "one entry or several"),
    ("chien\tdog\nloup\twolf", ".txt", "Which column"),
    ("Name,Favourite animal\nAiko,cat\nBen,rat", ".csv", "Which column"),
    ("猫,cat,犬,dog\n猿,monkey,熊,bear", ".csv", "Which column"),
    ("Word,Meaning,Word,Meaning\ncat,a pet,rat,a pest", ".csv", "Which column"),
    ("Animals,ねこ\nAnimals,いぬ\nAnimals,さる", ".csv", "Which column"),
    ("Monday,Tuesday\ncat,dog\nrat,owl", ".csv", "Which column"),
    ("Tier,Japanese,Notes\nKatze,猫,\nHund,犬,big", ".csv", "Which column"),
    ("word\ncat\n#N/A\nrat", ".csv", "#N/A"),
    ('[{"word": "cat"}]', ".json", "not text"),
    ('{"word": "cat"}\n{"word": "rat"}', ".txt", 'words in `{"word'),
    ("Countries\n\nChad\nPeru\nMali", ".txt", "Is `Countries` a word or a note"),
    ("Countries\n\nChad\nPeru\nMali", ".csv", "Is `Countries` a word or a note"),
    ("どうぶつ\n\nねこ\nいぬ\nさる", ".txt", "Is `どうぶつ` a word or a note"),
    ("Rivers\n======\n\nNile\nElbe\nOder", ".txt", "Is `Rivers` a word or a note"),
    ("red, blue, ecru\n\nSent from my phone", ".txt", "Is `Sent from my phone` a word"),
    ("art words\n\nink\nclay\nstill life", ".txt", "Is `art words` a word or a note"),
    ("Hund\nlaufen\nBaum\n\nSeite 2", ".txt", "Is `Seite 2` a word or a note"),
    ("1. ねこ\n2. いぬ\n3. さる\n以上", ".txt", "Is `以上` a word or a note"),
    ("Word Bank: cat, tiger, t-rex", ".txt", "words in `Word Bank: cat"),
    ("can you use these: cat, tiger, rat", ".txt", "words in `can you use"),
    ("動物：ねこ、いぬ、さる\nやさい：なす", ".txt", "words in `動物：ねこ"),
    ("get up\nwash my face\ngo to school\ndo sums\nhave a bath", ".txt", "one entry or several"),
    ("<!DOCTYPE html><p>cat", ".txt", "formatted document"),
]


@pytest.mark.parametrize(("content", "suffix", "question"), UNCLEAR)
def test_what_is_unclear_is_asked(content, suffix, question):
    with pytest.raises(WordListError, match=question):
        read(content, suffix)


@pytest.mark.parametrize(
    ("content", "column", "words"),
    [
        ("chien\tdog\nloup\twolf", 1, "chien=dog; loup=wolf"),
        ("headword,pos,level\nowl,noun,B1\nask,verb,A1", 1, "owl; ask"),
        ("Name,Favourite animal\nAiko,cat\nBen,rat", "favourite animal", "cat; rat"),
        ("Monday,Tuesday\ncat,tiger\nrat,owl", "all", PETS + "; owl"),
        ("ねこ cat いぬ dog", "all", "ねこ; cat; いぬ; dog"),
        ("Things,Notes\nつくえ,desk\nえき,station\nTotal,2", 1, DESKS),
        ("Topic,Japanese,English\nhome,つくえ,desk\ntown,えき,station", 2, DESKS),
        ("机,つくえ,猫,ねこ\n駅,えき,犬,いぬ", 3, "ねこ; いぬ"),
        ("Places\n\nChad\nPeru\nMali", "places", "chad; peru; mali"),
        ("Animal\n\ncat\ntiger\nrat", "Animal", PETS),
        ("Togo\n\nChad\nPeru\nMali", "all", "togo; chad; peru; mali"),
        ("Country\nChad\nPeru", "Country", "chad; peru"),
    ],
)
def test_the_answer_settles_it(content, column, words):
    assert read(content, ".txt", column=column) == words


@pytest.mark.parametrize(
    ("content", "suffix", "doubts"),
    [
        ("Country\nChad\nPeru", ".csv", ["Is `Country` a heading"]),
        ("Animals\ncat\ntiger", ".txt", ["Is `Animals` a heading"]),
        ("A\nant\nape\nB\nbat", ".txt", ["Is `A` a heading"]),
        ("Chad\nPeru\nMali", ".txt", []),
        ("ねこ\nCD\nいぬ", ".txt", []),
    ],
)
def test_what_may_be_no_word_is_played_but_questioned(content, suffix, doubts):
    words = read_bytes(content.encode(), "words" + suffix, Notes())
    assert words == content.split()
    assert [note.partition("?")[0] for note in words.notes] == doubts


def test_a_header_is_noted_when_every_cell_is_to_be_a_word():
    words = read_bytes(b"Anna,Omar\nsam,mia\nali,dora", "words.csv", Notes(), column="all")
    assert words.notes == ["Skipped `Anna, Omar`: a heading."]


def test_a_notebook_shows_a_question_without_the_readers_code():
    with pytest.raises(WordListError) as raised:
        read("ice cream\nhot dog", ".txt")
    assert raised.value._render_traceback_() == [f"WordListError: {raised.value}"]
