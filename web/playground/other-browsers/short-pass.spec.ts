import { By, Key, type WebDriver } from "selenium-webdriver";
import { expect, test } from "./browser";

const editor = '[aria-label="Editor"] .cm-content';
const editorWhenIdle = ".cm-editor:not([data-completing])";
const verdict = '[role="status"].verdict';

async function expectText(driver: WebDriver, selector: string, text: string | RegExp) {
  const read = "return document.querySelector(arguments[0])?.textContent ?? ''";
  await expect.poll(() => driver.executeScript<string>(read, selector)).toMatch(text);
}

async function click(driver: WebDriver, label: string) {
  const button = `//button[starts-with(normalize-space(), '${label}')]`;
  await driver.findElement(By.xpath(button)).click();
}

function pressWithControl(driver: WebDriver, key: string) {
  return driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
}

test("checks, fixes, undoes, completes, keeps a draft and shares it", async ({ driver, site }) => {
  await test.step("the WebAssembly server starts in its worker", async () => {
    await driver.get(`${site}#example=opening`);
    await expectText(driver, verdict, "1 error");
    const squiggle = driver.findElement(By.css(".cm-lintRange-error"));
    expect(await squiggle.getCssValue("text-decoration-line")).toBe("underline");
  });

  await test.step("a fix, and its undo", async () => {
    await click(driver, 'Set attest = "model"');
    await expectText(driver, verdict, "No problems");
    await driver.findElement(By.css(editor)).click();
    await pressWithControl(driver, "z");
    await expectText(driver, verdict, "1 error");
  });

  await test.step("typing and completion", async () => {
    await pressWithControl(driver, Key.END);
    await driver.actions().sendKeys("allow_fall").perform();
    await expectText(driver, '[role="option"][aria-selected="true"]', "allow_fallbacks");
    await expectText(driver, `${editorWhenIdle} .cm-content`, "allow_fall");
    await driver.actions().sendKeys(Key.ENTER).perform();
    await expectText(driver, editor, /allow_fallbacks\s*= false/);
  });

  await test.step("the draft outlives a reload", async () => {
    await driver.navigate().refresh();
    await expectText(driver, verdict, "1 error");
    await expectText(driver, editor, "allow_fallbacks");
  });

  await test.step("a shared link opens with nothing stored", async () => {
    await click(driver, "Share");
    const link = await driver.findElement(By.css("dialog input")).getAttribute("value");
    await driver.executeScript("localStorage.clear(); sessionStorage.clear()");
    await driver.get("about:blank");
    await driver.get(link ?? "");
    await expectText(driver, verdict, "1 error");
    await expectText(driver, editor, "allow_fallbacks");
  });
});
