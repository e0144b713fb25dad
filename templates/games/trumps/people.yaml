fill_up_to: 12
editions: [gold, silver, bronze]
editions_under: 25
# Seven colours and thirty costumes, so a costume that comes round again is on another colour.
colours: ["#e8553e", "#2fa8a5", "#8e5bc4", "#3f8fdc", "#58a845", "#e2609a", "#f08a24"]
costumes: [captain, rock-star, viking, monarch, sheriff, scholar, pilot, magician, diver, firefighter, skier, explorer, artist,
           superhero, racer, dj, inventor, robot, tennis-ace, unicorn, builder, boxer, dinosaur, dreamer, angler, bee, reveller,
           archer, chef, judge]
