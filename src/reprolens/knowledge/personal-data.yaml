# Headings that suggest a direct identifier. A heading is split into words and joined again without spaces, so
# `firstname` also stands for "First name", first_name and RecipientFirstName. The values must agree as well.
headings:
  email: email emailaddress mail correo courriel
  phone: phone telephone phonenumber phoneno cellphone mobile mobilenumber tel telefon telefono celular whatsapp
  ip_address: ip ipaddress ipaddr ipadresse remoteaddr
  name: >-
    firstname lastname surname forename givenname familyname middlename maidenname fname lname yourname
    vorname nachname prenom apellido apellidos sobrenome cognome
  birth_date: >-
    dob birthdate dateofbirth datebirth birthday bdate geburtsdatum fechadenacimiento fechanacimiento
    datedenaissance datenaissance datadenascimento
  position: lat latitude lon lng long longitude gps geopoint
  worker_id: workerid mturkid turkid mturkworker turkerid prolificid prolificpid prolific mturk
  national_id: ssn socialsecuritynumber

# Anything can have a name or a position. It identifies a person only where its heading, or else the table, is
# about people.
any_name: name names fullname nombre nom nome
people: >-
  respondent resp participant patient interviewee interviewer enumerator student pupil teacher recipient
  household hh hhid caregiver spouse mother father farmer employee customer donor voter
about_people: gender marital consent responseid hhid respondentid participantid
# Specimens have a gender too, and their position is that of a site.
specimens: organism specimen biosample taxon taxid taxonomy scientificname isolate

# With one of these among its headings, a table's birth dates and names are those of animals.
animals: mouse mice rat animal cage strain genotype species breed litter sire dam
# Names that are published with a work.
credits: author authors editor creator inventor
