# What an author can add to reach the top level of a criterion. For another, its top level's wording is shown.
data: Publish the data, or link to where it can be had, and say so in the paper.
code: Release the code, and give its address in the paper.
readme: Give the code a README that says how to install it and which commands to run.
model: Ship the trained weights, or link to them.
hyperparameters: >-
  Give the value of each setting that the results depend on, such as a learning rate, a solver's tolerance or
  a number of samples, or say how it was chosen.
training: Describe how the data was split and preprocessed, and how the model was trained.
readability: >-
  Help the reader with an abstract, headings for the introduction, results and conclusion, figures or tables,
  and short sentences.
