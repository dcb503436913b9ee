//! XML into the tree, with no recursion. Entities that a file declares are not expanded.

use super::{Node, count_element, invalid};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rastrum_core::{Result, fail};

pub(super) fn parse(text: &str) -> Result<Node> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader).map_err(|error| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        error.within(format_args!("line {}", read.filter(|&byte| byte == b'\n').count() + 1))
    })
}

fn read_root(reader: &mut Reader<&[u8]>) -> Result<Node> {
    let (mut open, mut count) = (Vec::<Node>::new(), 0);
    loop {
        let text = match reader.read_event().map_err(invalid)? {
            Event::Start(start) => {
                let node = element(&start)?;
                match open.last_mut() {
                    Some(cells) if node.name == "tile" && holds_cells(cells) => {
                        cells.text.extend([node.stated("gid").unwrap_or("0"), ","]);
                        reader.read_to_end(start.name()).map_err(invalid)?;
                    }
                    _ => count_element(&mut count, open.len() + 1).map(|()| open.push(node))?,
                }
                continue;
            }
            Event::End(_) => {
                let node = open.pop().ok_or_else(|| invalid("an element ends that never began"))?;
                match open.last_mut() {
                    Some(parent) => parent.children.push(node),
                    None => return Ok(node),
                }
                continue;
            }
            Event::Text(text) => text.xml10_content().map_err(invalid)?,
            Event::CData(text) => text.xml10_content().map_err(invalid)?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.decode().map_err(invalid)?);
                unescape(&reference).map_err(invalid)?.into_owned().into()
            }
            Event::Eof => fail!(InvalidArgument, "the file ends before its XML does"),
            _ => continue,
        };
        if let Some(node) = open.last_mut() {
            node.text.push_str(&text);
        }
    }
}

fn holds_cells(node: &Node) -> bool {
    node.name == "data" || node.name == "chunk"
}

fn element(start: &BytesStart<'_>) -> Result<Node> {
    let mut node = Node::new(&String::from_utf8_lossy(start.name().as_ref()));
    for attribute in start.attributes() {
        let attribute = attribute.map_err(invalid)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(invalid)?;
        node.set(&String::from_utf8_lossy(attribute.key.as_ref()), value);
    }
    Ok(node)
}
