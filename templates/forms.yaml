# The words by which a sign-up form's questions and answers are recognised, in English, French, German and Spanish.
# Commas separate phrases. Capitals, accents and punctuation do not count, and a * stands for the rest of a word.

# A question plainly asks for the person's name if it has only words from these five lists.
name:
  en: name, fullname, who are you, we call you, you called, like to be called
  fr: nom, appelez vous, t'appelles tu, qui êtes vous, qui es tu
  de: name, namen, heißt du, heißen sie, wer bist du
  es: nombre, te llamas, se llama, quién eres
first_name:
  en: first name, firstname, given name, forename, name first, first
  fr: prénom
  de: vorname, vornamen, vor
  es: nombre de pila
  others: voornaam, imię
last_name:
  en: last name, lastname, family name, surname, name last, last
  fr: nom de famille
  de: nachname, nachnamen, familienname, zuname
  es: apellido, apellidos
  others: cognome, sobrenome, achternaam, nazwisko
card:
  en: card, cards, deck, game, print*, appear*, included, featured
  fr: carte, cartes, jeu, imprim*, figur*, apparaît*, affich*
  de: karte*, spiel*, gedruckt, drucken, ersch*
  es: carta, cartas, tarjeta, baraja, juego, impres*, aparec*, aparezca
filler:
  en: >-
    what, what's, which, how, is, are, your, my, the, a, an, and, please, enter, type, write, tell, us, full, whole,
    preferred, should, shall, would, will, do, you, we, want, like, it, to, go, be, put, use, show, shown, on, for, as,
    here, required, optional, employee, student, staff, member, participant, person, player, character, display, q
  fr: >-
    quel, quels, est, sont, votre, vos, ton, tes, et, complet, comment, vous, tu, le, la, à, sur, pour, doit, voulez,
    veux, souhaitez, voir, tel, qu'il, indiquez, entrez
  de: >-
    wie, was, ist, lautet, dein, deine, deinen, deiner, ihr, ihre, ihren, ihrer, und, voller, vollständiger, welcher,
    soll, auf, für, der, die, stehen, bitte
  es: cuál, cómo, qué, es, son, tu, tus, su, sus, y, completo, el, la, en, para, debe, quieres, escribe
# Some other name. The user is asked about it only if the form has no plain one.
nickname:
  en: nickname, alias
  fr: surnom, pseudo
  de: spitzname*
  es: apodo
# Whose name it is, if not the person's.
owner:
  en: lab, team, group, company, project, department, file, pet*, dog*, cat's, manager*, supervisor*, partner*, guest*
  fr: labo*, équipe, l'équipe, groupe, projet, service
  de: labor*, teams, gruppe, firma, projekt*, abteilung
  es: equipo, grupo, empresa, proyecto, mascota
# Filled in by the form's service, from its address book.
account:
  en: recipient*

# Of these, the one that a question mentions first says what it is about.
role:
  en: role, job, position, occupation, what do you do
  fr: rôle, poste, fonction, métier, que fais tu, que faites vous
  de: rolle, funktion, beruf, aufgabe, tätigkeit, was machst du, was machen sie
  es: rol, cargo, puesto, función, profesión, te dedicas, se dedica
text:
  en: >-
    joke*, quote, quotation, fact, facts, motto, catchphrase, catch phrase, tagline, tag line, caption, one liner,
    funny, card text, card say, card to say, saying, slogan
  fr: blague, citation, anecdote, devise, drôle, amusant*, phrase
  de: witz*, zitat, spruch, lieblingsspruch, lieblingswitz, lieblingszitat, lustig*, funfact, fakt, kartentext
  es: chiste, broma, cita, lema, frase, dato curioso, curiosidad, anécdota, gracios*, divertid*
power:
  en: power, superpower, ability
  fr: pouvoir, superpouvoir
  de: superkraft, fähigkeit, spezialfähigkeit
  es: poder, superpoder, habilidad
colour:
  en: colour, color
  fr: couleur
  de: farbe, lieblingsfarbe
group:
  en: group
  fr: groupe
  de: gruppe, arbeitsgruppe
  es: grupo
picture:
  en: photo*, picture, selfie, headshot, head shot, image, portrait, upload
  de: foto*, bild
  es: imagen, retrato
email:
  en: email, e mail, mail, username, user name
  fr: courriel, messagerie, mél
  de: nutzername
  es: correo
never_printed:
  en: >-
    phone, telephone, mobile, cell number, whatsapp, address, allerg*, diet*, birth*, age, blood, shirt, anything else,
    comments, feedback, points, score, to avoid, off limits, text you, your number, contact number, emergency contact,
    medical condition*, medical need*, health condition*, health issue*, access need*, access requirement*, accessibility
  fr: portable, adresse, régime, naissance, autre chose, commentaire*, remarque*
  de: telefon*, handy*, anschrift, geburt*, sonst noch, sonstiges, anmerkung*, kommentar*
  es: teléfono, móvil, celular, dirección, alergia*, nacimiento, algo más, comentario*

# A column of numbers that is about this is no category for a game of trumps.
not_a_figure:
  en: >-
    id, phone, telephone, mobile, cell number, whatsapp, address, postcode, post code, postal code, zip, your number,
    contact number, extension, staff number, student number, employee number, date, birthday, time stamp, timestamp,
    start time, completion time, total points, total score, quiz feedback, progress, duration in seconds, finished, status,
    latitude, longitude, salary, wage*, income, pin, password, account number
  fr: portable, téléphone, adresse, code postal, heure de début, heure de fin, total des points, salaire
  de: telefon*, handy*, gehalt, postleitzahl, plz, datum, geburtstag, startzeit, fertigstellungszeit, gesamtpunktzahl
  es: teléfono, móvil, celular, código postal, salario, sueldo, fecha, hora de inicio, hora de finalización, total de puntos

# These count only where no question has the words above.
maybe_role:
  en: title
maybe_text:
  en: text, describe, description, about you, about yourself, about me, bio, known for, famous for
  fr: texte, décri*, présent*, sur vous, sur toi
  de: beschreib*, über dich, über sie
  es: texto, descri*, sobre ti

# A question that says this anywhere is not printed.
private:
  en: >-
    private*, confidential*, not be printed, won't be printed, not printed, not for print*, won't print, not print,
    don't print, won't appear, not appear, won't be shown, not be shown, won't be shared, not be shared, won't go on,
    not go on, not on the card, not for the card, internal, organisers only, organizers only, organiser only,
    organizer only, for the organi*, off the record, between us, not joke, not to joke, not make jokes, we should avoid,
    should we avoid, jokes off limits, are off limits
  fr: privé*, confidentiel*, pas imprimé*, non imprimé*
  de: privat*, vertraulich*, nicht gedruckt, nicht abgedruckt, nicht veröffentlicht
  es: privad*, confidencial*, no se imprim*, no se publica*
not_private:
  en: nothing private, nothing too private, anything private, nothing confidential, anything confidential
  fr: rien de privé, rien de confidentiel
  de: nichts privates, nichts vertrauliches
  es: nada privado, nada confidencial

# A question plainly asks for consent if it has one of these, or one of `may` with one of `card` or `picture`.
consent:
  en: consent*, permission, gdpr
  fr: consen*, autoris*, rgpd, droit à l'image
  de: einwillig*, einverst*, zustimm*, dsgvo, erlaubnis
  es: consient*, autoriz*, permiso
  others: toestemming, zgod*, samtyck*, samtykke*, suostu*, souhlas*
may:
  en: >-
    agree*, accept*, may we, can we, may i, can i, happy, ok, okay, willing, want to be, like to be, want a card,
    like a card, take part, opt in, allow, mind, opt out, leave me out, left out, count me in, count you in,
    are you in, include me, include you, join in, participate, privacy, data protection, use your, use my, using your,
    using my, comfortable, alright, all right
  fr: d'accord, pouvons nous, peut on, participer, voulez vous figurer, veux tu figurer
  de: >-
    dürfen wir, darf, stimmst du, stimmen sie, stimme, mitmachen, möchtest du auf, datenschutz*, bist du dabei,
    dabei sein, in ordnung, teilnehmen
  es: acept*, de acuerdo, podemos, participar, quieres aparecer, quieres salir
# In a question, these may turn its meaning round. In an answer, they refuse.
negation:
  en: not, don't, never, opt out, leave me out, left out, mind, object*, declin*, refus*, disagree, withdraw*
  fr: pas, oppos*
  de: nicht, kein*, dagegen, lehne
  es: no, rechaz*
"yes":
  en: >-
    yes, y, yeah, yep, true, 1, x, checked, ok, okay, sure, fine, of course, absolutely, definitely, agree, agreed,
    i agree, i consent, i accept, i do, i am happy, i'm happy, i give, i confirm, count me in, go ahead, no problem,
    no worries, why not, put me on, include me, i'm in, go for it, i'd love to, sounds good
  fr: oui, vrai, d'accord, j'accepte, je consens, j'autorise, je suis d'accord, bien sûr, pas de problème
  de: ja, wahr, gern, gerne, klar, einverstanden, ich stimme zu, ich bin einverstanden, ich willige, kein problem
  es: sí, verdadero, vale, claro, acepto, autorizo, de acuerdo, estoy de acuerdo, por supuesto
  others: sim, tak, da, kyllä, igen
"no":
  en: no, n, nope, false, 0, no thanks, no thank you, rather not, i'd rather not, i do not, i don't
  fr: non, faux, non merci
  de: nein, falsch, nein danke, lieber nicht
  es: falso, no gracias
# In these languages, any question that was answered no may be the one about consent.
foreign_no:
  others: nee, nej, nei, ei, ne, nem, não, nie

# What Qualtrics and SurveyMonkey put in a second row of headings.
subheading:
  en: start date, response, open ended response
  fr: date de début, réponse, réponse ouverte
  de: startdatum, beantwortung, offene beantwortung
  es: fecha de inicio, respuesta, respuesta abierta

# How Qualtrics marks an answer from the form's preview, in its third column.
trial:
  en: survey preview, survey test

# Words in a photo's name that are nobody's name.
photo_words:
  en: >-
    me, my, and, with, at, photo, picture, pic, image, img, selfie, headshot, portrait, profile, avatar, fullsizerender,
    screenshot, unnamed, untitled, download, copy, final, edited, cropped, new
  fr: moi, et, avec, profil
  de: ich, und, mit, foto, bild, profilbild, passfoto
  es: con, imagen, perfil, retrato
# After a house number and a word or two, these make a postal address.
street:
  en: street, road, avenue, lane, boulevard, st, rd, ave
  fr: rue
