# Completion of hudigen for bash 3.2 and later. Load it with: eval "$(hudigen completion bash)"

_hudigen() {
  local words current kept paths word

  COMPREPLY=()
  case $3 in
    *[\<\>]) return 0 ;; # bash finds the file of a redirection
  esac

  # COMP_WORDS is cut at each = and :, so read the line itself. The _ keeps an empty last word.
  # shellcheck disable=SC2162 # a backslash quotes here as it does on the line
  IFS=$' \t' read -a words <<<"${COMP_LINE:0:COMP_POINT}_"
  current=${words[${#words[@]} - 1]%_}
  current=${current//[\"\']/}
  words[${#words[@]} - 1]=$current
  kept=${current%"$2"} # bash replaces only $2, the end of the word

  {
    IFS= read -r paths
    while IFS=$'\t' read -r word _; do
      COMPREPLY+=("${word#"$kept"}")
    done
  } <<<"$("${1/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)"

  # bash 3.2 has no compopt: it adds no space, and offers files wherever no word fits.
  case $paths:${COMPREPLY[0]-} in
    files:*) compopt +o nospace ;;
    directories:*) compopt +o default -o dirnames ;;
    *[=.]) compopt +o default ;;
    *) compopt +o default +o nospace ;;
  esac 2>/dev/null
  return 0
}

complete -o default -o nospace -F _hudigen hudigen
