"""Writing a graph as GraphML."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from ..errors import printable

if TYPE_CHECKING:
    import networkx as nx


def graphml(graph: nx.Graph[Any]) -> bytes:
    """Return the graph as XML, with characters that XML cannot hold spelled out."""
    import networkx as nx

    graph = nx.relabel_nodes(graph, lambda node: printable(str(node)))
    for values in graph.graph, *graph.nodes.values(), *graph.edges.values():
        values.update({key: printable(own) for key, own in values.items() if isinstance(own, str)})
    writer = nx.GraphMLWriter(graph)
    # networkx writes a boolean as Python spells it, which is no value of XML Schema's type.
    booleans = {key.get("id") for key in writer.xml.iter("key") if key.get("attr.type") == "boolean"}
    for data in writer.xml.iter("data"):
        if data.get("key") in booleans:
            data.text = data.text.lower()
    ElementTree.indent(writer.xml)
    document: bytes = ElementTree.tostring(writer.xml, "utf-8", xml_declaration=True)
    return document + b"\n"
