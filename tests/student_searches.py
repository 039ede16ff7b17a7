"""Alpha-beta as students write it. Each of STYLES takes a position and a depth."""

from math import inf

from uttt_widget import search


def with_a_flag(node, depth, alpha, beta, maximizing):
    if depth == 0 or node.is_over:
        return search.evaluate(node)
    if maximizing:
        value = -inf
        for move in node.legal_moves:
            value = max(value, with_a_flag(node.after(move), depth - 1, alpha, beta, False))
            alpha = max(alpha, value)
            if alpha >= beta:
                break
    else:
        value = inf
        for move in node.legal_moves:
            value = min(value, with_a_flag(node.after(move), depth - 1, alpha, beta, True))
            beta = min(beta, value)
            if beta <= alpha:
                break
    return value


def max_value(state, depth, α, β):
    if state.is_over or depth == 0:
        return search.evaluate(state)
    v = -inf
    for action in state.legal_moves:
        v = max(v, min_value(state.after(action), depth - 1, α, β))
        if v >= β:
            return v
        α = max(α, v)
    return v


def min_value(state, depth, α, β):
    if state.is_over or depth == 0:
        return search.evaluate(state)
    v = inf
    for action in state.legal_moves:
        v = min(v, max_value(state.after(action), depth - 1, α, β))
        if v <= α:
            return v
        β = min(β, v)
    return v


def negamax(position, depth, a=-inf, b=inf):
    if position.is_over or depth == 0:
        return search.evaluate(position) * (1 if position.turn == "X" else -1)
    best = -inf
    for move in position.legal_moves:
        best = max(best, -negamax(position.after(move), depth - 1, -b, -a))
        a = max(a, best)
        if a >= b:
            break
    return best


def value_and_move(position, depth, alpha=-inf, beta=inf):
    if position.is_over or depth == 0:
        return search.evaluate(position), None
    is_x = position.turn == "X"
    best, best_move = (-inf if is_x else inf), None
    for move in position.legal_moves:
        value, _ = value_and_move(position.after(move), depth - 1, alpha, beta)
        if value > best if is_x else value < best:
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if is_x else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move


def actions(state):
    return state.legal_moves


def result(state, action):
    return state.after(action)


def terminal(state, depth):
    return state.is_over or depth == 0


def utility(state):
    return search.evaluate(state)


def on_helpers(state, depth, alpha=-inf, beta=inf):
    """This one is also fail-hard: it returns α or β."""
    if terminal(state, depth):
        return utility(state)
    for action in actions(state):
        value = on_helpers(result(state, action), depth - 1, alpha, beta)
        if state.turn == "X":
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            return beta if state.turn == "X" else alpha
    return alpha if state.turn == "X" else beta


def with_closures(root, limit):
    """The values are for whoever moves first."""
    sign = 1 if root.turn == "X" else -1

    def mine(state, depth, alpha, beta):
        if terminal(state, depth):
            return sign * utility(state)
        v = -inf
        for action in actions(state):
            v = max(v, theirs(result(state, action), depth - 1, alpha, beta))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def theirs(state, depth, alpha, beta):
        if terminal(state, depth):
            return sign * utility(state)
        v = inf
        for action in actions(state):
            v = min(v, mine(result(state, action), depth - 1, alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    return mine(root, limit, -inf, inf)


class Searcher:
    def __init__(self):
        self.nodes = 0

    def value(self, position):
        return search.evaluate(position)

    def look(self, position, depth, alpha=-inf, beta=inf):
        self.nodes += 1
        if position.is_over or depth == 0:
            return self.value(position)
        pick = max if position.turn == "X" else min
        values = []
        for move in position.legal_moves:
            values.append(self.look(position.after(move), depth - 1, alpha, beta))
            if position.turn == "X":
                alpha = max(alpha, pick(values))
            else:
                beta = min(beta, pick(values))
            if alpha >= beta:
                break
        return pick(values)


# For each style: the function and arguments to trace, and the names of the calls to expect.
STYLES = {
    "ours": (lambda p, d: (search.alphabeta, p, d), {"alphabeta"}),
    "flag": (lambda p, d: (with_a_flag, p, d, -inf, inf, p.turn == "X"), {"with_a_flag"}),
    "mutual": (
        lambda p, d: (max_value if p.turn == "X" else min_value, p, d, -inf, inf),
        {"max_value", "min_value"},
    ),
    "negamax": (lambda p, d: (negamax, p, d), {"negamax"}),
    "value and move": (lambda p, d: (value_and_move, p, d), {"value_and_move"}),
    "helpers": (lambda p, d: (on_helpers, p, d), {"on_helpers"}),
    "closures": (lambda p, d: (with_closures, p, d), {"with_closures", "mine", "theirs"}),
    "method": (lambda p, d: (Searcher().look, p, d), {"look"}),
}
