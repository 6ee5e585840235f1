# Students and classes, many to many: a class is shown with its students, and a student with their
# classes. A class has about 50 students, and a student about 5 classes.
name: enrolment
parameters:
  student: {key: uniform, count: 20%}
  name: {text: 20, of: student}
  class: {key: uniform, count: 2%}
  title: {text: 30, of: class}
mix: {class: 45, student: 45, enrol: 10}
load: {admit: student, offer: class, enrol: 100%}
models:
  join-table:
    sql:
      setup:
        - &people |
          CREATE TABLE students (id bigint PRIMARY KEY, name text);
          CREATE TABLE classes (id bigint PRIMARY KEY, title text)
        - |
          CREATE TABLE enrolments (class bigint, student bigint, PRIMARY KEY (class, student));
          CREATE INDEX enrolments_by_student ON enrolments (student, class)
      admit: &admit INSERT INTO students (id, name) VALUES (:student, :name)
      offer: &offer INSERT INTO classes (id, title) VALUES (:class, :title)
      enrol: INSERT INTO enrolments VALUES (:class, :student) ON CONFLICT DO NOTHING
      class: |
        SELECT title, name FROM classes JOIN enrolments ON class = classes.id JOIN students ON students.id = student
        WHERE classes.id = :class
      student: |
        SELECT name, title FROM students JOIN enrolments ON student = students.id JOIN classes ON classes.id = class
        WHERE students.id = :student
    mongodb:
      setup: |
        {createIndexes: "enrolments", indexes: [
          {name: "class", key: {class: 1, student: 1}, unique: true}, {name: "student", key: {student: 1, class: 1}}]}
      admit: &admit-document '{insert: "students", documents: [{_id: :student, name: :name}]}'
      offer: &offer-document '{insert: "classes", documents: [{_id: :class, title: :title}]}'
      enrol: |
        {update: "enrolments", updates: [{q: {class: :class, student: :student}, u: {$set: {class: :class}}, upsert: true}]}
      class:
        - {run: '{find: "classes", filter: {_id: :class}}', as: found}
        - {run: '{find: "enrolments", filter: {class: :class}}', as: links}
        - run: '{find: "students", filter: {_id: {$in: :links.student.all}}}'
          select: [':found.title', name]
      student:
        - {run: '{find: "students", filter: {_id: :student}}', as: found}
        - {run: '{find: "enrolments", filter: {student: :student}}', as: links}
        - run: '{find: "classes", filter: {_id: {$in: :links.class.all}}}'
          select: [':found.name', title]
  # One table holds each enrolment twice, with both names: under its class, and under its student.
  pre-joined:
    sql:
      setup:
        - *people
        - |
          CREATE TABLE links (side text, id bigint, other bigint, own_name text, other_name text,
            PRIMARY KEY (side, id, other))
      admit: *admit
      offer: *offer
      enrol: |
        INSERT INTO links VALUES
          ('class', :class, :student, :title, :name), ('student', :student, :class, :name, :title)
        ON CONFLICT DO NOTHING
      class: &class SELECT own_name, other_name FROM links WHERE side = 'class' AND id = :class
      student: &student SELECT own_name, other_name FROM links WHERE side = 'student' AND id = :student
    cql:
      setup:
        - *people
        - |
          CREATE TABLE links (side text, id bigint, other bigint, own_name text, other_name text,
            PRIMARY KEY ((side, id), other))
      admit: *admit
      offer: *offer
      enrol:
        transaction: |
          INSERT INTO links (side, id, other, own_name, other_name) VALUES ('class', :class, :student, :title, :name);
          INSERT INTO links (side, id, other, own_name, other_name) VALUES ('student', :student, :class, :name, :title)
      class: *class
      student: *student
    mongodb:
      setup: '{createIndexes: "links", indexes: [{name: "key", key: {side: 1, id: 1, other: 1}, unique: true}]}'
      admit: *admit-document
      offer: *offer-document
      enrol: |
        {update: "links", updates: [
          {q: {side: "class", id: :class, other: :student}, u: {$set: {own_name: :title, other_name: :name}}, upsert: true},
          {q: {side: "student", id: :student, other: :class}, u: {$set: {own_name: :name, other_name: :title}}, upsert: true}]}
      class: {run: '{find: "links", filter: {side: "class", id: :class}}', select: [own_name, other_name]}
      student: {run: '{find: "links", filter: {side: "student", id: :student}}', select: [own_name, other_name]}
