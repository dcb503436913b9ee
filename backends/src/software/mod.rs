use rastrum_core::*;
pub struct Software;
impl Software {
    pub fn new(_: &crate::Options) -> Result<Self> {
        Ok(Self)
    }
}
impl Backend for Software {
    fn description(&self) -> &str {
        ""
    }
    fn draw(&mut self, _: &mut images::Images, _: u32, _: &batch::Batch) -> Result<()> {
        Ok(())
    }
}
