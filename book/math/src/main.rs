//! An mdBook preprocessor that turns `$…$` and `$$…$$` into MathML, which browsers draw themselves.

use std::{env, io};

use anyhow::{Result, anyhow};
use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::Value;

fn main() -> Result<()> {
    // mdBook first asks `supports RENDERER`, and takes success for a yes.
    if env::args().len() > 1 {
        return Ok(());
    }
    let (_context, mut book): (Value, Value) = serde_json::from_reader(io::stdin().lock())?;
    convert_chapters(&mut book["items"])?;
    Ok(serde_json::to_writer(io::stdout().lock(), &book)?)
}

fn convert_chapters(items: &mut Value) -> Result<()> {
    for chapter in items.as_array_mut().into_iter().flatten().filter_map(|it| it.get_mut("Chapter"))
    {
        chapter["content"] = convert(chapter["content"].as_str().unwrap_or_default())?.into();
        convert_chapters(&mut chapter["sub_items"])?;
    }
    Ok(())
}

fn convert(page: &str) -> Result<String> {
    let (converter, mut converted, mut done) = (LatexToMathML::default(), String::new(), 0);
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    for (event, place) in Parser::new_ext(page, options).into_offset_iter() {
        let (latex, display) = match event {
            Event::InlineMath(latex) => (latex, MathDisplay::Inline),
            Event::DisplayMath(latex) => (latex, MathDisplay::Block),
            _ => continue,
        };
        let formula = converter.convert_with_local_state(&latex, display);
        converted += &page[done..place.start];
        converted += &inert(&formula.map_err(|error| anyhow!("{error} in `{latex}`"))?.mathml);
        done = place.end;
    }
    Ok(converted + &page[done..])
}

/// The page is read as Markdown once more, which must find none of its own marks in a formula.
fn inert(mathml: &str) -> String {
    let spelled = |c: char| match c {
        '*' | '_' | '|' | '[' | ']' | '\\' | '`' | '~' | '\n' => format!("&#{};", u32::from(c)),
        _ => c.into(),
    };
    mathml.chars().map(spelled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_mathml_and_code_stays() {
        let page = convert("`$a$` and $[x]$.").unwrap();
        assert!(page.starts_with("`$a$` and <math>") && page.ends_with("</math>."), "{page}");
        assert!(page.contains("<mi>x</mi>") && !page.contains('['), "{page}");
    }

    #[test]
    fn a_bad_formula_is_named() {
        assert!(convert(r"$\nonsense$").unwrap_err().to_string().contains(r"`\nonsense`"));
    }
}
