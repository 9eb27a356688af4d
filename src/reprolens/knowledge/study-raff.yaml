# Edward Raff's papers (NeurIPS 2019), with the columns that Leščinskaitė, Paulavičius and Filatovas
# (doi:10.3390/math14091536) keep. docs/studies.md describes each field.
schema: 1
label: Reproduced
blank: 0
ignore:
  - Year
  - Type
  - Primary Topic
  - Year Attempted
  - Authors Reply
  - Rigor vs Empirical
  - Exact Compute Used
  - Compute Needed
