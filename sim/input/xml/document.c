/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Drives libxml2's SAX parser. Only its supported interface is used, and no member of its parser
 * context: what else it exports changes from one release to the next. */
#include "sim/input/xml/document.h"

#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <libxml/parser.h>
#include <string.h>

enum {
    MAX_ENTITY_BYTES = 16 << 20, /* what all references together may expand to */
    REFERENCE_BYTES = 200,       /* charged for each, since an empty entity takes time too */
};

typedef struct {
    const char *file;
    YsXmlTagFunc *on_tag;
    void *data;
    YsErrorCode if_malformed;
    GString *text; /* since the last tag */
    xmlParserCtxt *context;
    xmlDoc *declarations; /* holds nothing but the entities that the document declares */
    size_t entity_bytes;
    bool is_undecodable;
    GError *error;
} Parse;

/* The five pointers that libxml2 passes for each attribute. */
typedef struct {
    const char *name;
    const char *prefix;
    const char *uri;
    const char *value;
    const char *value_end;
} Attribute;

struct YsXmlAttributes {
    Parse *parse;
    const Attribute *list;
    int count;
};

static YsOrigin position(const Parse *parse)
{
    return (YsOrigin){parse->file, xmlSAX2GetLineNumber(parse->context)};
}

/* Entities */

static void on_declaration(void *data, const xmlChar *name, int type, const xmlChar *public_id,
                           const xmlChar *system_id, xmlChar *content)
{
    const Parse *parse = data;
    xmlAddDocEntity(parse->declarations, name, type, public_id, system_id, content);
}

/* Gives the entity, or NULL with an error if it is another file or too much has been expanded. */
static xmlEntity *admit(Parse *parse, xmlEntity *entity)
{
    if (parse->error || !entity)
        return NULL;
    parse->entity_bytes += REFERENCE_BYTES + (size_t)entity->length;
    if (entity->etype == XML_EXTERNAL_GENERAL_PARSED_ENTITY ||
        entity->etype == XML_EXTERNAL_PARAMETER_ENTITY)
        ys_fail(&parse->error, position(parse),
                "the entity '%s' stands for another file, which yarnsim does not read. Use "
                "<xi:include>, or paste the text in",
                entity->name);
    else if (parse->entity_bytes > MAX_ENTITY_BYTES)
        ys_fail(&parse->error, position(parse),
                "its entities expand to too much text. Write the values out");
    return parse->error ? NULL : entity;
}

static xmlEntity *on_entity(void *data, const xmlChar *name)
{
    Parse *parse = data;
    return admit(parse, xmlGetDocEntity(parse->declarations, name));
}

static xmlEntity *on_parameter_entity(void *data, const xmlChar *name)
{
    Parse *parse = data;
    return admit(parse, xmlGetParameterEntity(parse->declarations, name));
}

/* Appends an attribute's value, in which libxml2 has checked the references but left them. Its
 * own option to replace them would also read other files. */
static void expand(Parse *parse, const char *at, const char *end, GString *value)
{
    while (at < end && !parse->error) {
        const char *close = *at == '&' ? memchr(at, ';', (size_t)(end - at)) : NULL;
        if (!close) {
            g_string_append_c(value, *at++);
            continue;
        }
        g_autofree char *name = g_strndup(at + 1, (gsize)(close - at - 1));
        const xmlEntity *entity = on_entity(parse, (const xmlChar *)name);
        const char *text = entity ? (const char *)entity->content : NULL;
        bool is_hex = g_str_has_prefix(name, "#x");
        if (*name == '#')
            g_string_append_unichar(value,
                                    g_ascii_strtoull(name + 1 + is_hex, NULL, is_hex ? 16 : 10));
        else if (text)
            expand(parse, text, text + strlen(text), value);
        at = close + 1;
    }
}

char *ys_xml_attribute(const YsXmlTag *tag, const char *name)
{
    const YsXmlAttributes *attributes = tag->attributes;
    for (int i = 0; i < attributes->count; i++) {
        const Attribute *attribute = &attributes->list[i];
        if (!g_str_equal(attribute->name, name))
            continue;
        GString *value = g_string_new(NULL);
        expand(attributes->parse, attribute->value, attribute->value_end, value);
        return g_string_free(value, FALSE);
    }
    return NULL;
}

/* Elements and text */

static void pass_tag(Parse *parse, const xmlChar *name, const YsXmlAttributes *attributes)
{
    YsXmlTag tag = {(const char *)name, !attributes, parse->text->str, position(parse), attributes};
    /* Expanding an attribute may set the parse's own error in the middle of the call. */
    g_autoptr(GError) error = NULL;
    if (!parse->error && !parse->on_tag(parse->data, &tag, &error) && !parse->error)
        parse->error = g_steal_pointer(&error);
    g_string_truncate(parse->text, 0);
}

static void on_start(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int n_namespaces,
                     G_GNUC_UNUSED const xmlChar **namespaces, int n_attributes,
                     G_GNUC_UNUSED int n_defaulted, const xmlChar **list)
{
    pass_tag(data, name, &(YsXmlAttributes){data, (const Attribute *)list, n_attributes});
}

static void on_end(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                   G_GNUC_UNUSED const xmlChar *uri)
{
    pass_tag(data, name, NULL);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    g_string_append_len(((Parse *)data)->text, (const char *)text, length);
}

/* Faults, each as a cause and a remedy */

#define ESCAPE_AMPERSAND "Write a plain & as &amp;"
#define FIX_ENCODING "Save the file as UTF-8, or declare its true encoding in <?xml ...?>"
#define IF_TEMPLATE ". If this is a template, give the file as it is deployed"

typedef struct {
    int code;
    const char *cause; /* NULL where libxml2's own words are clear */
    const char *remedy;
} Fault;

static const Fault FAULTS[] = {
    {XML_ERR_DOCUMENT_EMPTY, "it does not start with an element",
     "Put the properties inside <configuration>, and remove any text before it" IF_TEMPLATE},
    {XML_ERR_DOCUMENT_END, "more follows the end of the outermost element",
     "Put all the properties inside one <configuration>, and remove any text after it"},
    {XML_ERR_TAG_NOT_FINISHED, NULL, "Close that element, or copy the file again if it was cut"},
    {XML_ERR_TAG_NAME_MISMATCH, NULL, "Close each element with a tag of its own name"},
    {XML_ERR_RESERVED_XML_NAME, "<?xml ...?> is not at the very start",
     "Remove whatever is before it, blank lines too"},
    {XML_ERR_HYPHEN_IN_COMMENT, "a comment holds '--'", "Remove it; comments cannot be nested"},
    {XML_ERR_COMMENT_NOT_FINISHED, "a comment is never closed", "End it with -->"},
    {XML_ERR_NAME_REQUIRED, "a '<' or '&' is not followed by a name",
     "In text, write them as &lt; and &amp;" IF_TEMPLATE},
    {XML_ERR_ENTITYREF_SEMICOL_MISSING, "a '&' starts an entity that has no ';'", ESCAPE_AMPERSAND},
    {XML_ERR_UNDECLARED_ENTITY, NULL, ESCAPE_AMPERSAND},
    {XML_ERR_ENTITY_LOOP, "its entities loop, or expand to too much text", "Write the values out"},
#if LIBXML_VERSION >= 21300
    {XML_ERR_RESOURCE_LIMIT, "it is nested too deeply, or its entities expand to too much text",
     "Write the properties out"},
#endif
    {XML_ERR_INVALID_CHAR, NULL, "Remove the character. " FIX_ENCODING},
    {XML_ERR_INVALID_ENCODING, "its bytes are not in the encoding that it declares", FIX_ENCODING},
    {XML_ERR_UNSUPPORTED_ENCODING, NULL, FIX_ENCODING},
    {XML_NS_ERR_UNDEFINED_NAMESPACE, NULL,
     "Declare it, as in <configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\">"},
};

static void refuse(Parse *parse, int code, const char *message)
{
    Fault known = {.remedy = "Correct the markup on this line or just before it"};
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        if (FAULTS[i].code == code)
            known = FAULTS[i];
    }
    const char *cause = known.cause ? known.cause : message;
    ys_fail(&parse->error, position(parse), "the XML is not well-formed: %.*s. %s",
            (int)strcspn(cause, "\n"), cause, known.remedy);
    parse->error->code = (gint)parse->if_malformed;
}

/* libxml2 tells of a byte that cannot be decoded while reading ahead, and then take it for the
 * end of the file. The fault that follows from that has the right line, and the wrong cause. */
static void on_fault(void *data, const xmlError *fault)
{
    Parse *parse = data;
    if (fault->domain == XML_FROM_I18N || fault->domain == XML_FROM_IO)
        parse->is_undecodable = true;
    else if (!parse->error && fault->level >= XML_ERR_ERROR && fault->code != XML_WAR_NS_URI)
        refuse(parse, parse->is_undecodable ? XML_ERR_INVALID_ENCODING : fault->code,
               fault->message);
}

static void on_finish(void *data)
{
    Parse *parse = data;
    if (parse->is_undecodable && !parse->error)
        refuse(parse, XML_ERR_INVALID_ENCODING, NULL);
}

/* Before 2.13, some faults bypass the parser's handler for the thread's, which prints them. */
static void catch_stray_faults(G_GNUC_UNUSED Parse *parse)
{
#if LIBXML_VERSION < 21300
    xmlSetStructuredErrorFunc(parse, parse ? (xmlStructuredErrorFunc)on_fault : NULL);
#endif
}

bool ys_xml_parse(const GString *bytes, const char *file, YsXmlTagFunc *on_tag, void *data,
                  YsErrorCode if_malformed, GError **error)
{
    xmlSAXHandler callbacks = {
        .entityDecl = on_declaration,
        .getEntity = on_entity,
        .getParameterEntity = on_parameter_entity,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .endDocument = on_finish,
        .serror = (xmlStructuredErrorFunc)on_fault,
        .initialized = XML_SAX2_MAGIC,
    };
    g_autoptr(GString) text = g_string_new(NULL);
    Parse parse = {file, on_tag, data, if_malformed, text, .declarations = xmlNewDoc(NULL)};
    xmlCreateIntSubset(parse.declarations, NULL, NULL, NULL);
    /* Nothing is pushed, but this is how every release makes a context with callbacks of ours. */
    parse.context = xmlCreatePushParserCtxt(&callbacks, &parse, NULL, 0, NULL);
    catch_stray_faults(&parse);
    /* An empty buffer would be turned away without a word. */
    const char *start = bytes->len > 0 ? bytes->str : " ";
    xmlFreeDoc(xmlCtxtReadMemory(parse.context, start, (int)MAX(bytes->len, 1), NULL, NULL,
                                 XML_PARSE_NONET));
    on_finish(&parse); /* in case the parser gave up before it */
    catch_stray_faults(NULL);
    xmlFreeParserCtxt(parse.context);
    xmlFreeDoc(parse.declarations);
    if (parse.error)
        g_propagate_error(error, parse.error);
    return !parse.error;
}
