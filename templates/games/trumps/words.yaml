box:
  blurb: Pick your best figure, call it out, and win the lot.
  playing_time: 15 minutes
  age: Age 6+

asides:
  cup: Every card has its moment. It may involve snacks.

# Translators: a joke under a drawn animal's name, where a person has their job. Write your own, in at most 28 letters.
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

# Translators: what people are compared by, beside a number. Good-humoured, and at most 24 letters.
categories:
  dance_moves: Dance moves
  snacks_a_day: Snacks a day
  minutes_late: Minutes late
  bad_jokes_known: Bad jokes known
  alarms_to_wake_up: Alarms to wake up
