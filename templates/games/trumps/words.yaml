box:
  blurb: Pick your best figure, call it out, and win the lot.
  playing_time: 15 minutes
  age: Age 6+

asides:
  cup: Every card has its moment. It may involve snacks.

# Translators: a joke under the name of an animal, or of anybody in this costume. Write your own, kind and with no gender, in at most 28 letters.
roles:
  fox: Head of Cunning Plans
  panda: Out to lunch since Tuesday
  frog: Jumps to conclusions
  lion: Takes the lion’s share
  elephant: The one in the room
  owl: Only works nights
  pig: Hogs the biscuits
  cat: Asleep on your keyboard
  rabbit: Just hopping on a call
  bear: Do not disturb until spring
  penguin: Always overdressed
  cow: Outstanding in the field
  captain: Runs a tight ship
  rock_star: Turns it up to full
  viking: Raids the fridge at dawn
  monarch: Rules the roost
  sheriff: Fastest reply in the West
  scholar: Has read the instructions
  pilot: Happy to wing it
  magician: Makes cake disappear
  diver: Has hidden depths
  firefighter: Keeps cool in a crisis
  skier: Never snowed under
  explorer: Knows a short cut
  artist: Always draws a crowd
  superhero: Saves the day before lunch
  racer: First to the buffet
  dj: Holds all the records
  inventor: Has had another idea
  robot: Runs on biscuits
  tennis_ace: Always at your service
  unicorn: One of a kind
  builder: Nails it every time
  boxer: Never throws in the towel
  dinosaur: A roaring success
  dreamer: Five more minutes
  angler: Has bigger fish to fry
  bee: Creates a buzz
  reveller: Last to leave the party
  archer: Always on target
  chef: Has a secret recipe
  judge: Has the last word

# Translators: what people are compared by, beside a number. Good-humoured, and at most 24 letters.
categories:
  dance_moves: Dance moves
  snacks_a_day: Snacks a day
  minutes_late: Minutes late
  bad_jokes_known: Bad jokes known
  alarms_to_wake_up: Alarms to wake up
