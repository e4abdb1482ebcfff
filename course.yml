# Your own course. docs/teaching.md explains each setting; all are plain text.
format: 1

title: Regularisierung
author: ""
contact: "" # such as an e-mail address
repository: "" # https://…

# `all`, or a list such as [0, 1, 2, 3, 4, probeklausur]
chapters: all

# Exercises published without their solution, such as [3.1, 3.5]. A chapter stands for all of its.
withheld: []
