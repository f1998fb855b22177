"""The words by which an essay's apparatus is known, in lower case.

Each list has English, Dutch, French, German, Greek, Italian, Japanese, Portuguese and Spanish.
"""


def _terms(listed: str) -> frozenset[str]:
    return frozenset(term.strip() for term in listed.split(","))


REFERENCE_HEADINGS = _terms(
    """references, reference, reference list, list of references, references cited, bibliography,
    selected bibliography, select bibliography, annotated bibliography, works cited, work cited,
    works consulted, literature cited, cited literature, literature, sources, sources cited,
    sources used, sources consulted, list of sources, primary sources, secondary sources,
    citations, further reading, webography, websites, filmography,
    literatuur, literatuurlijst, literatuuropgave, bronnen, bronnenlijst, bronvermelding,
    referenties, referentielijst, bibliografie, geraadpleegde bronnen, geraadpleegde literatuur,
    bibliographie, références, références bibliographiques, liste des références, ouvrages cités,
    ouvrages consultés, webographie, sitographie,
    literatur, literaturverzeichnis, literaturliste, literaturangaben, quellen, quellenverzeichnis,
    quellenangaben, primärliteratur, sekundärliteratur, internetquellen, referenzen, bibliografie,
    quellen- und literaturverzeichnis, literatur- und quellenverzeichnis,
    βιβλιογραφία, βιβλιογραφια, αναφορές, αναφορες, βιβλιογραφικές αναφορές, πηγές, πηγες,
    βιβλιογραφικες αναφορες, δικτυογραφία, ελληνόγλωσση, ξενόγλωσση,
    bibliografia, riferimenti, riferimenti bibliografici, fonti, sitografia, opere citate,
    参考文献, 引用文献, 文献, 参考資料, 参照文献, 文献一覧, 参考文献一覧, 引用・参考文献,
    文献リスト, referências, referências bibliográficas, fontes, obras citadas,
    bibliografía, referencias, referencias bibliográficas, lista de referencias, fuentes,
    fuentes consultadas, obras consultadas, trabajos citados, webgrafía"""
)
NOTE_HEADINGS = _terms(
    """notes, note, footnotes, endnotes, end notes, noten, voetnoten, eindnoten, notes de fin,
    notes de bas de page, anmerkungen, fußnoten, fussnoten, endnoten, σημειώσεις, σημειωσεις,
    υποσημειώσεις, note a piè di pagina, 注, 註, 脚注, 注釈, notas, notas de rodapé, notas al pie"""
)
CONTENTS_HEADINGS = _terms(
    """contents, table of contents, list of figures, list of tables, inhoud, inhoudsopgave,
    sommaire, table des matières, inhalt, inhaltsverzeichnis, περιεχόμενα, indice, sommario, 目次,
    sumário, índice, contenido, tabla de contenido"""
)
CAPTION_LABELS = _terms(
    """figure, fig, table, tab, chart, graph, diagram, illustration, image, picture, photo, plate,
    map, exhibit, figuur, afbeelding, afb, tabel, grafiek, tableau, graphique, schéma, abbildung,
    abb, tabelle, grafik, diagramm, bild, εικόνα, σχήμα, πίνακας, διάγραμμα, γράφημα, figura,
    tabella, grafico, immagine, 図, 表, 図表, 写真, tabela, quadro, gráfico, imagem, foto, tabla,
    cuadro, gráfica, imagen, ilustración"""
)
SOURCE_LABELS = _terms(
    """source, sources, note, notes, credit, bron, noot, quelle, anmerkung, πηγή, fonte, nota,
    出典, 出所, fuente"""
)
# What a heading block says before a colon.
FIELD_LABELS = _terms(
    """name, full name, student, author, candidate, id, number, course, class, module, unit,
    subject, section, period, instructor, teacher, tutor, professor, lecturer, supervisor, advisor,
    date, due, deadline, assignment, title, word count, words, email, e-mail, programme, program,
    semester, term, year, group, submitted, department, school, university,
    naam, studentnummer, docent, vak, cursus, klas, datum, begeleider, opleiding, opdracht, titel,
    aantal woorden,
    nom, prénom, étudiant, étudiante, cours, classe, enseignant, enseignante, professeur, matière,
    année, titre, nombre de mots,
    vorname, matrikelnummer, matrikelnr, dozent, dozentin, kurs, seminar, fach, klasse, betreuer,
    betreuerin, abgabedatum, studiengang, verfasser, verfasserin, modul, wortanzahl,
    όνομα, ονοματεπώνυμο, μάθημα, διδάσκων, διδάσκουσα, καθηγητής, επιβλέπων, ημερομηνία, τμήμα,
    εξάμηνο, αριθμός μητρώου, α.μ, αμ,
    nome, cognome, studente, studentessa, matricola, corso, docente, relatore, materia, data,
    氏名, 名前, 学籍番号, 学生番号, 科目, 科目名, 授業名, 担当, 担当教員, 提出日, 所属, 文字数,
    aluno, aluna, disciplina, curso, turma, professora, orientador, orientadora, matrícula,
    nombre, apellidos, alumno, alumna, estudiante, asignatura, clase, profesor, profesora, fecha,
    grupo, título"""
)
WORD_COUNT_LABELS = _terms(
    """word count, wordcount, total word count, words, total words, aantal woorden, woorden,
    nombre de mots, mots, wortanzahl, wörter, αριθμός λέξεων, λέξεις, numero di parole, parole,
    文字数, 字, número de palavras, palavras, número de palabras, palabras"""
)
# What a line of a heading block names: a teacher, an institution, a term or a piece of work.
ACADEMIC_WORDS = _terms(
    """professor, prof, dr, instructor, university, college, department, faculty, institute,
    school, semester, assignment, coursework, thesis, dissertation, submitted, student,
    universiteit, hogeschool, faculteit, scriptie, studentnummer, université, faculté, lycée,
    professeur, présenté, universität, hochschule, fakultät, institut, hausarbeit, seminararbeit,
    wintersemester, sommersemester, matrikelnummer, vorgelegt, πανεπιστήμιο, πανεπιστημιο, τμήμα,
    σχολή, εξάμηνο, università, dipartimento, facoltà, tesi, matricola, accademico, universidade,
    faculdade, professora, profa, universidad, facultad, departamento, profesor, profesora, dra"""
)
ACADEMIC_IDEOGRAPHS = ("大学", "学部", "学科", "レポート", "学籍番号", "教授")
BYLINES = _terms("by, door, par, von, di, por")
DECLARATIONS = (
    *("submitted in partial", "submitted in fulfil", "thesis submitted", "dissertation submitted"),
    *("is my own work", "is entirely my own", "is all my own work", "hierbij verklaar ik"),
    *("déclare sur l", "mémoire présenté", "hiermit erkläre ich", "hiermit versichere ich"),
    *("zur erlangung des", "δηλώνω υπεύθυνα", "requisito parcial", "para optar al"),
)
MONTHS = _terms(
    """january, february, march, april, may, june, july, august, september, october, november,
    december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, spring, summer, fall,
    autumn, winter, januari, februari, maart, mei, juni, juli, augustus, oktober, janvier, février,
    mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre, januar, februar,
    märz, dezember, ιανουαρίου, φεβρουαρίου, μαρτίου, απριλίου, μαΐου, ιουνίου, ιουλίου, αυγούστου,
    σεπτεμβρίου, οκτωβρίου, νοεμβρίου, δεκεμβρίου, gennaio, febbraio, marzo, aprile, maggio,
    giugno, luglio, agosto, settembre, ottobre, dicembre, janeiro, fevereiro, março, abril, maio,
    junho, julho, setembro, outubro, novembro, dezembro, enero, febrero, mayo, junio, julio,
    septiembre, octubre, noviembre, diciembre"""
)
# What stands within a name, or between the names of a citation.
NAME_PARTICLES = _terms(
    """and, &, et, al, alii, coll, en, und, u, a, e, y, και, κ, ά, συν, van, von, de, der, den, del,
    della, di, da, das, do, dos, du, la, le, ten, ter, el, bin, of, for, on, the, ら, 他, ほか,
    と"""
)
# What may lead into a citation.
SIGNALS = _terms(
    """see, also, e, g, i, eg, cf, compare, for, example, review, as, cited, quoted, qtd, in, from,
    adapted, emphasis, added, original, mine, my, trans, ed, eds, zie, ook, bijv, geciteerd, voir,
    aussi, cité, par, dans, vgl, siehe, auch, z, b, zit, nach, βλ, πρβλ, π, χ, cfr, vedi, si, veda,
    citato, ver, apud, citado, por, véase, también, ej, 参照"""
)
# What comes before or after the number of a page or a line.
LOCATORS = _terms(
    """p, pp, pg, pgs, page, pages, para, paras, par, ch, chap, vol, l, ll, line, lines, f, ff, blz,
    s, σ, σσ, σελ, pag, pagg, pág, págs, 頁, ページ"""
)
SAME_SOURCE = (
    "ibid",
    "ibíd",
    "op. cit",
    "op.cit",
    "loc. cit",
    "ebd",
    "a.a.o",
    "ό.π",
    "前掲",
    "同上",
)
# What cites without a number.
CITING_PHRASES = (
    *SAME_SOURCE,
    *("n.d", "z.d", "s.d", "s.f", "o.j", "o. j", "χ.χ", "in press", "forthcoming", "et al"),
    "personal communication",
)
# What introduces another writer's words. Verbs of speech, such as "said", belong to fiction.
QUOTING_WORDS = _terms(
    """writes, wrote, argues, argued, states, stated, notes, noted, observes, claims, asserts,
    contends, explains, maintains, concludes, suggests, defines, describes, remarks, puts, points,
    according, quote, quotation, passage, schrijft, schreef, stelt, betoogt, volgens, écrit,
    affirme, souligne, explique, selon, schreibt, schrieb, betont, argumentiert, laut, zufolge,
    γράφει, αναφέρει, υποστηρίζει, σημειώνει, σύμφωνα, scrive, scrisse, afferma, sostiene, osserva,
    escreve, escreveu, afirma, defende, escribe, escribió, señala, según"""
)
QUOTING_IDEOGRAPHS = ("と述べ", "と指摘", "と論じ", "と主張", "と書いて", "と記して")
