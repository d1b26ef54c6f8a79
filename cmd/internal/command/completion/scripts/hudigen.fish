# Completion of hudigen for fish. Load it with: hudigen completion fish | source

function __hudigen_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l token (commandline --current-token --cut-at-cursor)
    set -l current (string unescape -- "$token")
    set -l program (string replace --regex '^~' -- $HOME $words[1])
    set -l lines ($program __complete $words[2..] "$current" 2>/dev/null)

    # fish completes paths for a command that it does not know.
    switch "$lines[1]"
        case files
            complete --do-complete "__hudigen_path $token"
        case directories
            complete --do-complete "__hudigen_path $token" | string match -- '*/'
        case '*'
            string join \n -- $lines[2..]
    end
end

complete --command hudigen --erase
complete --command hudigen --no-files --keep-order --arguments '(__hudigen_complete)'
