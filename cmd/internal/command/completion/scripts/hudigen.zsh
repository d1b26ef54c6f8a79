#compdef hudigen
# Completion of hudigen for zsh. Load it after compinit with: eval "$(hudigen completion zsh)"
# Or save it as _hudigen in a directory of $fpath.

_hudigen() {
  local -a lines finished unfinished
  local line word meaning

  lines=("${(@f)$("${${(Q)words[1]}/#\~/$HOME}" __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  case $lines[1] in
    files) compset -P 1 '--[^=]#='; _files; return ;;
    directories) compset -P 1 '--[^=]#='; _files -/; return ;;
  esac

  compset -P '*[=,]' # the list shows only what follows
  for line in "${(@)lines[2,-1]}"; do
    word=${${line%%$'\t'*}#"${(Q)IPREFIX}"} meaning=${line#*$'\t'}
    case $word in
      *[=.]) unfinished+=("${word//:/\\:}${meaning:+:$meaning}") ;;
      *) finished+=("${word//:/\\:}${meaning:+:$meaning}") ;;
    esac
  done
  _describe hudigen finished -- unfinished -S ''
}

if [[ $funcstack[1] == _hudigen ]]; then
  _hudigen "$@"
else
  compdef _hudigen hudigen
fi
