// The tokens that depend on what follows them, and comments. The scanner keeps no state.

#include "tree_sitter/parser.h"

// In the order of `externals` in grammar.js.
enum Token {
    END,
    PROGOL_END,
    TOUCHING_END,
    UNFINISHED,
    LINE_COMMENT,
    BLOCK_COMMENT,
    SINGLE_QUOTED_TEXT,
    DOUBLE_QUOTED_TEXT,
    BACK_QUOTED_TEXT,
    // No rule uses this one, so it is valid only during error recovery, when all tokens are.
    RECOVERING,
};

static bool is_layout(int32_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xA0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 || c == 0x202F ||
           c == 0x205F || c == 0x3000;
}

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static bool consume(TSLexer *lexer, int32_t c) {
    if (lexer->lookahead != c) return false;
    advance(lexer);
    return true;
}

static bool emit(TSLexer *lexer, enum Token token) {
    lexer->result_symbol = token;
    return true;
}

// Text up to the next quote or escape, both of which the generated lexer reads.
static bool scan_quoted_text(TSLexer *lexer, int32_t quote, enum Token token) {
    if (lexer->eof(lexer)) return emit(lexer, UNFINISHED);
    bool found = false;
    while (!lexer->eof(lexer) && lexer->lookahead != quote && lexer->lookahead != '\\') {
        advance(lexer);
        found = true;
    }
    return found && emit(lexer, token);
}

// An end token always ends its clause: each bracket still open first gets an empty `unfinished`.
static bool scan_end(TSLexer *lexer, const bool *valid) {
    lexer->mark_end(lexer);
    advance(lexer);
    if (valid[TOUCHING_END] && !valid[RECOVERING] && lexer->lookahead >= 'a' && lexer->lookahead <= 'z') {
        lexer->mark_end(lexer);
        return emit(lexer, TOUCHING_END);
    }
    if (!lexer->eof(lexer) && !is_layout(lexer->lookahead) && lexer->lookahead != '%') return false;
    if (!valid[END] && valid[UNFINISHED]) return emit(lexer, UNFINISHED);
    lexer->mark_end(lexer);
    return emit(lexer, END);
}

// `?` is also an atom, so it ends a directive only before a line end, a comment or another directive.
static bool scan_progol_end(TSLexer *lexer) {
    advance(lexer);
    lexer->mark_end(lexer);
    bool spaced = false, line_ended = false;
    while (is_layout(lexer->lookahead)) {
        spaced = true;
        line_ended |= lexer->lookahead == '\n';
        advance(lexer);
    }
    int32_t next = lexer->lookahead;
    if (next == '.' || next == ',' || next == ';') return false;
    bool ends = line_ended || lexer->eof(lexer) || next == '%' ||
                (spaced && (consume(lexer, ':') ? consume(lexer, '-')
                                                : consume(lexer, '/') && consume(lexer, '*')));
    return ends && emit(lexer, PROGOL_END);
}

// Read here because the generated lexer would stop at a NUL byte. Only a line feed ends the
// comment, but the carriage return of a CRLF is not part of it.
static bool scan_line_comment(TSLexer *lexer) {
    while (!lexer->eof(lexer) && lexer->lookahead != '\n') {
        bool carriage_return = lexer->lookahead == '\r';
        advance(lexer);
        if (!carriage_return) lexer->mark_end(lexer);
    }
    return emit(lexer, LINE_COMMENT);
}

// Block comments nest, as in SWI-Prolog. One left open runs to the end of the input.
static bool scan_block_comment(TSLexer *lexer) {
    advance(lexer);
    if (!consume(lexer, '*')) return false;
    int32_t previous = 0;
    unsigned depth = 1;
    while (depth > 0 && !lexer->eof(lexer)) {
        int32_t c = lexer->lookahead;
        advance(lexer);
        if (previous == '/' && c == '*') depth++;
        if (previous == '*' && c == '/') depth--;
        previous = c;
    }
    return emit(lexer, BLOCK_COMMENT);
}

bool tree_sitter_hornsmith_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
    (void)payload;
    bool recovering = valid[RECOVERING];
    if (!recovering) {
        if (valid[SINGLE_QUOTED_TEXT]) return scan_quoted_text(lexer, '\'', SINGLE_QUOTED_TEXT);
        if (valid[DOUBLE_QUOTED_TEXT]) return scan_quoted_text(lexer, '"', DOUBLE_QUOTED_TEXT);
        if (valid[BACK_QUOTED_TEXT]) return scan_quoted_text(lexer, '`', BACK_QUOTED_TEXT);
    }

    while (is_layout(lexer->lookahead)) lexer->advance(lexer, true);

    // Placed after the layout, so that an open node reaches a cursor at the end of the text.
    if (lexer->eof(lexer)) return !recovering && valid[UNFINISHED] && emit(lexer, UNFINISHED);

    switch (lexer->lookahead) {
        case '.': return scan_end(lexer, valid);
        case '?': return !recovering && valid[PROGOL_END] && scan_progol_end(lexer);
        case '%': return scan_line_comment(lexer);
        case '/': return scan_block_comment(lexer);
        default: return false;
    }
}

void *tree_sitter_hornsmith_external_scanner_create(void) { return NULL; }

void tree_sitter_hornsmith_external_scanner_destroy(void *payload) { (void)payload; }

unsigned tree_sitter_hornsmith_external_scanner_serialize(void *payload, char *buffer) {
    (void)payload;
    (void)buffer;
    return 0;
}

void tree_sitter_hornsmith_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
    (void)payload;
    (void)buffer;
    (void)length;
}
