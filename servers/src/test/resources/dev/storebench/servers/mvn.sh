#!/bin/sh
# Stands in for Maven's dependency:copy and dependency:copy-dependencies.
echo "$*" >>"$(dirname "$0")/calls"
for argument; do
  case $argument in
    -Dartifact=*) artifact=${argument#*=} ;;
    -DoutputDirectory=*) into=${argument#*=} ;;
    *.pom) [ -f "$argument" ] || exit 1 ;;
  esac
done
name=$(echo "$artifact" | cut -d: -f2,3 | tr : -)
case $artifact in
  *:pom) : >"$into/$name.pom" ;;
  *) : >"$into/$name.jar" && : >"$into/a-library-1.0.jar" ;;
esac
