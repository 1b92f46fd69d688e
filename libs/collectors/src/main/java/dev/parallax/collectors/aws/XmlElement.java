package dev.parallax.collectors.aws;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a reply in AWS's query protocol. */
record XmlElement(Element element) {
    /** Empty if the text is no XML. */
    static Optional<XmlElement> parse(String body) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            // The default handler prints to standard error.
            builder.setErrorHandler(new DefaultHandler());
            return Optional.of(new XmlElement(
                    builder.parse(new InputSource(new StringReader(body))).getDocumentElement()));
        } catch (ParserConfigurationException | SAXException | IOException e) {
            return Optional.empty();
        }
    }

    /** The elements at the end of a path of tags. */
    List<XmlElement> all(String... path) {
        Stream<XmlElement> found = Stream.of(this);
        for (String tag : path) {
            found = found.flatMap(parent -> parent.children(tag).stream());
        }
        return found.toList();
    }

    Optional<String> text(String... path) {
        return all(path).stream()
                .map(found -> found.element.getTextContent().strip())
                .filter(text -> !text.isEmpty())
                .findFirst();
    }

    private List<XmlElement> children(String tag) {
        List<XmlElement> children = new ArrayList<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child && child.getTagName().equals(tag)) {
                children.add(new XmlElement(child));
            }
        }
        return children;
    }
}
