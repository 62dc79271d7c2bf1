# Once In A Lifetime under the classic rules: a deck a line in, a score a line out.
#
#     oial verify --program 'julia classic.jl' --name 'classic.jl 1.0'

const REACH = (1, 3)  # In order of preference.

matches(a, b) = a[1] == b[1] || a[2] == b[2]

"Make the leftmost move in a row of top cards, and say whether there was one."
function move!(row)
    for source in eachindex(row), distance in REACH
        target = source - distance
        if target >= 1 && matches(row[source], row[target])
            row[target] = popat!(row, source)
            return true
        end
    end
    return false
end

function score(deck)
    row = empty(deck)
    for card in deck
        push!(row, card)
        while move!(row) end
    end
    return length(row)
end

for line in eachline(stdin)
    println(score(split(line)))
end
